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
import java.util.regex.Pattern;

/** The names of keys in the page, in a list of bounded size. It also shortens any other text that comes from a user. */
final class Labels {
    /** The index of a key for which there was no room. */
    static final int NONE = -1;

    static final int LONGEST = 80;
    private static final int ROOM_BYTES = 200_000;

    /** What a key may weigh, in characters, before it is replaced. Each column adds the weight of a string. */
    private static final int HEAVIEST = 400;

    private static final int COLUMN_WEIGHT = 24;

    /** A browser shows a run of spaces as one space. */
    private static final Pattern UNSEEN_SPACE = Pattern.compile("(?<= ) | (?= )");

    private final Map<String, Integer> uses = new HashMap<>();
    private final Map<Key, Integer> indexes = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private int bytes;

    /** Returns the key itself, unless it is huge. A huge key becomes a small one with the same label and a digest. */
    static Key bounded(Key key) {
        if (weight(key) <= HEAVIEST) {
            return key;
        }
        String text = textOf(key);
        if (text.length() <= LONGEST) {
            return key;
        }
        var whole = new StringBuilder();
        for (int i = 0; i < key.size(); i++) {
            whole.append(key.part(i).length()).append(':').append(key.part(i));
        }
        // The digest is in the middle, which the label leaves out.
        return new Key(text.substring(0, LONGEST)
                + UUID.nameUUIDFromBytes(whole.toString().getBytes(UTF_8))
                + text.substring(text.length() - LONGEST));
    }

    /** Returns the characters of a key, with an allowance for each column. */
    static long weight(Key key) {
        long weight = 0;
        for (int i = 0; i < key.size(); i++) {
            weight += COLUMN_WEIGHT + key.part(i).length();
        }
        return weight;
    }

    /** Escapes control characters, as messages do. A long text loses its middle, since URLs and paths differ at the end. */
    static String clip(String text) {
        String shown = Text.escape(endsOf(text));
        if (shown.length() <= LONGEST) {
            return shown;
        }
        int headEnd = LONGEST / 2 - 1;
        int tailStart = shown.length() - LONGEST / 2;
        return shown.substring(0, Character.isLowSurrogate(shown.charAt(headEnd)) ? headEnd - 1 : headEnd)
                + "…"
                + shown.substring(Character.isLowSurrogate(shown.charAt(tailStart)) ? tailStart + 1 : tailStart);
    }

    /** Spares the work on the part of a huge text that no label shows. */
    private static String endsOf(String text) {
        return text.length() <= 2 * LONGEST
                ? text
                : text.substring(0, LONGEST) + text.substring(text.length() - LONGEST);
    }

    private static String textOf(Key key) {
        var text = new StringJoiner(", ");
        for (int i = 0; i < key.size(); i++) {
            String part = key.part(i);
            text.add(
                    part.isEmpty()
                            ? "(empty)"
                            : UNSEEN_SPACE.matcher(endsOf(part)).replaceAll("␣"));
        }
        return text.toString();
    }

    /** Numbers the keys that would look the same. */
    private String distinct(String label) {
        int use = uses.merge(label, 1, Integer::sum);
        return use == 1 ? label : distinct(label + " (" + use + ")");
    }

    int indexOf(Key key) {
        Integer known = indexes.get(key);
        if (known != null) {
            return known;
        }
        if (bytes > ROOM_BYTES) {
            return NONE;
        }
        String label = distinct(clip(textOf(key)));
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
