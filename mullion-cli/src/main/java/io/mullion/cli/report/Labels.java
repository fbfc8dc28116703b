package io.mullion.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.error.Text;
import io.mullion.table.row.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;

/** The names of keys in the page, in a list of bounded size. It also shortens any other text that comes from a user. */
final class Labels {
    /** The index of a key for which there was no room. */
    static final int NONE = -1;

    static final int LONGEST = 80;
    private static final int ROOM_BYTES = 200_000;

    /** What a key may weigh, in characters, before it is replaced. Each column adds the weight of a string. */
    private static final int HEAVIEST = 400;

    private static final int COLUMN_WEIGHT = 24;

    private final Map<Key, Integer> indexes = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private int bytes;

    /** Returns the key itself, unless it is huge. A huge key becomes a small one with the same label and a digest. */
    static Key bounded(Key key) {
        if (weight(key) <= HEAVIEST) {
            return key;
        }
        var whole = new StringBuilder();
        for (int i = 0; i < key.size(); i++) {
            whole.append(key.part(i).length()).append(':').append(key.part(i));
        }
        // The padding puts the digest beyond the end of the label.
        return new Key(label(key)
                + " ".repeat(LONGEST)
                + UUID.nameUUIDFromBytes(whole.toString().getBytes(UTF_8)));
    }

    /** Returns the characters of a key, with an allowance for each column. */
    static long weight(Key key) {
        long weight = 0;
        for (int i = 0; i < key.size(); i++) {
            weight += COLUMN_WEIGHT + key.part(i).length();
        }
        return weight;
    }

    /** Escapes control characters, as messages do, and cuts a long text short. */
    static String clip(String text) {
        String shown = Text.escape(text.length() > LONGEST ? text.substring(0, LONGEST + 1) : text);
        if (shown.length() <= LONGEST) {
            return shown;
        }
        int end = LONGEST - 1;
        return shown.substring(0, Character.isHighSurrogate(shown.charAt(end - 1)) ? end - 1 : end) + "…";
    }

    private static String label(Key key) {
        var label = new StringJoiner(", ");
        for (int i = 0; i < key.size() && label.length() <= LONGEST; i++) {
            label.add(key.part(i).isEmpty() ? "(empty)" : clip(key.part(i)));
        }
        return clip(label.toString());
    }

    int indexOf(Key key) {
        Integer known = indexes.get(key);
        if (known != null) {
            return known;
        }
        if (bytes > ROOM_BYTES) {
            return NONE;
        }
        String label = label(key);
        bytes += Json.length(label) + 1;
        indexes.put(key, texts.size());
        texts.add(label);
        return texts.size() - 1;
    }

    boolean isHalfFull() {
        return bytes > ROOM_BYTES / 2;
    }

    List<String> data() {
        return texts;
    }
}
