package io.mullion.table.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the spaces and the English words in a time one spelling, whichever program and locale wrote them. */
final class TimeWords {
    private static final Pattern WORD = Pattern.compile("(?i)([ap])\\. ?m\\.|[a-z]{4,}");
    private static final Map<String, String> SHORT_NAMES = shortNames();

    private TimeWords() {}

    /** Makes one plain space of each run of spaces of any kind. */
    static String withPlainSpaces(String text) {
        var plain = new StringBuilder(text.length());
        boolean afterSpace = false;
        for (int i = 0; i < text.length(); i++) {
            boolean isSpace = Character.isSpaceChar(text.charAt(i));
            if (!(isSpace && afterSpace)) {
                plain.append(isSpace ? ' ' : text.charAt(i));
            }
            afterSpace = isSpace;
        }
        return plain.toString();
    }

    /** Cuts the names of months and weekdays to three letters, and takes the points out of {@code p.m.} */
    static String withShortNames(String text) {
        Matcher words = WORD.matcher(text);
        return words.replaceAll(word -> word.group(1) != null
                ? word.group(1) + "m"
                : SHORT_NAMES.getOrDefault(word.group().toUpperCase(Locale.ROOT), word.group()));
    }

    private static Map<String, String> shortNames() {
        Map<String, String> names = new HashMap<>(Map.of("WEDS", "WED"));
        for (Enum<?>[] values : new Enum<?>[][] {Month.values(), DayOfWeek.values()}) {
            for (Enum<?> value : values) {
                for (int length = 4; length <= value.name().length(); length++) {
                    names.put(value.name().substring(0, length), value.name().substring(0, 3));
                }
            }
        }
        return Map.copyOf(names);
    }
}
