package io.mullion.table.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The running state of all the aggregates of one window. Each {@link ColumnAggregator} knows its own places in it. */
final class Accumulator {
    final long[] words;

    /** For what no long can hold. Null until there is some. */
    private @Nullable Object @Nullable [] objects;

    Accumulator(int words) {
        this.words = new long[words];
    }

    @Nullable
    Object get(int slot) {
        return objects == null || slot >= objects.length ? null : objects[slot];
    }

    void set(int slot, @Nullable Object value) {
        if (objects == null || slot >= objects.length) {
            if (value == null) {
                return;
            }
            objects = objects == null ? new Object[slot + 1] : Arrays.copyOf(objects, slot + 1);
        }
        objects[slot] = value;
    }

    /** Copies the words into an array, and tells whether they are all that there is. */
    boolean pack(long[] packed, int at) {
        for (int i = 0; i < words.length; i++) {
            packed[at + i] = words[i];
        }
        return objects == null;
    }

    void unpack(long[] packed, int at) {
        for (int i = 0; i < words.length; i++) {
            words[i] = packed[at + i];
        }
        objects = null;
    }

    /** Hands out the layout. */
    static final class Layout {
        int words;
        boolean needsObjects;
        private int slots;

        /** Returns the first of so many words. */
        int words(int count) {
            words += count;
            return words - count;
        }

        /** Returns the place of an object that every window has. */
        int slot() {
            needsObjects = true;
            return slots++;
        }

        /** Returns the place of an object that only very large numbers need. */
        int overflowSlot() {
            return slots++;
        }
    }
}
