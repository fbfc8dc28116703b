package io.mullion.table.input;

import io.mullion.table.row.Key;
import io.mullion.table.value.TextNormalizer;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Recent one-column keys by their text, so that a key seen before costs no allocation and compares by identity.
 *
 * <p>A key replaces whichever had its slot, and long ones are not kept, which bounds the memory.
 */
final class RecentKeys {
    private static final int SLOTS = 1 << 14;
    private static final int LONGEST = 128;

    private final char[][] spellings = new char[SLOTS][];
    private final Key[] keys = new Key[SLOTS];

    private final UnaryOperator<Key> shared;

    RecentKeys(UnaryOperator<Key> shared) {
        this.shared = shared;
    }

    Key get(char[] text, int from, int to) {
        if (to - from > LONGEST) {
            return create(text, from, to);
        }
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = 31 * hash + text[i];
        }
        int slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
        char[] spelling = spellings[slot];
        if (spelling == null || !Arrays.equals(spelling, 0, spelling.length, text, from, to)) {
            spellings[slot] = Arrays.copyOfRange(text, from, to);
            keys[slot] = shared.apply(create(text, from, to));
        }
        return keys[slot];
    }

    private static Key create(char[] text, int from, int to) {
        return new Key(TextNormalizer.compose(new String(text, from, to - from)));
    }
}
