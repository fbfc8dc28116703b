package io.mullion.internal.collections;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the contents of one window or slice. A built-in aggregate is a few words, which can be copied to and from arrays.
 * All other contents are an object in {@link #ref}.
 */
public class Cell {
    /** An accumulator of one word. */
    public long bits;

    /** An accumulator, a log, a queue, or an array of several words that is this cell's alone. */
    public @Nullable Object ref;

    /** Creates a cell that holds nothing. */
    public Cell() {}

    /** Copies its words, of which it has so many, into an array. */
    public void copyWordsTo(long[] words, int at, int count) {
        if (count == 1) {
            words[at] = bits;
            return;
        }
        long[] own = (long[]) Objects.requireNonNull(ref);
        for (int i = 0; i < own.length; i++) {
            words[at + i] = own[i];
        }
    }

    /** Sets its words, whose number never changes. */
    public void copyWordsFrom(long[] words, int at, int count) {
        if (count == 1) {
            bits = words[at];
            return;
        }
        if (ref == null) {
            ref = new long[count];
        }
        long[] own = (long[]) ref;
        for (int i = 0; i < own.length; i++) {
            own[i] = words[at + i];
        }
    }

    /** Takes over what another cell holds, and leaves that one with nothing. */
    public final void take(Cell other) {
        bits = other.bits;
        ref = other.ref;
        other.ref = null;
    }
}
