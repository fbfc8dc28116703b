package io.mullion.table.value;

import java.text.Normalizer;
import java.util.Locale;

/** Normalizes keys and the names of columns, so that texts which look the same are equal. */
public final class TextNormalizer {
    private TextNormalizer() {}

    /** An accent can be saved as part of its letter or after it; both look the same. */
    public static String compose(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x300) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Gives one form to names that differ only in letter case, composition, or the spaces around them. */
    public static String fold(String name) {
        return compose(Spaces.trim(name)).toLowerCase(Locale.ROOT);
    }
}
