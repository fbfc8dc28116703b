package io.mullion.internal.aligned;

import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.Times;
import org.jspecify.annotations.Nullable;

/**
 * The live windows of one key on a grid. Its size decides the memory per key of tumbling windows, so what only some
 * definitions need is in subclasses.
 */
public class AlignedKey extends KeyState {
    /** Stands for no window. It is above the number of any. */
    static final long NO_WINDOW = Long.MAX_VALUE;

    /** The start of the slice that is in this object's own cell and later than all others, or {@code Times.NONE}. */
    long newest = Times.NONE;

    /** The other cells, or null if there are none. */
    @Nullable
    SortedCells cells;

    AlignedKey() {}

    @Override
    protected final int touch() {
        return super.touch() + (int) newest;
    }

    @Override
    protected final int touchDeeper() {
        return super.touchDeeper() + (cells == null ? 0 : cells.touch());
    }

    /** A key with room for a few more words of its newest accumulator. */
    static final class Wide extends AlignedKey {
        static final int MOST_WORDS = 4;

        private long second;
        private long third;
        private long fourth;

        @Override
        public void copyWordsTo(long[] words, int at, int count) {
            words[at] = bits;
            words[at + 1] = second;
            if (count > 2) {
                words[at + 2] = third;
            }
            if (count > 3) {
                words[at + 3] = fourth;
            }
        }

        @Override
        public void copyWordsFrom(long[] words, int at, int count) {
            bits = words[at];
            second = words[at + 1];
            if (count > 2) {
                third = words[at + 2];
            }
            if (count > 3) {
                fourth = words[at + 3];
            }
        }
    }

    /** A key that keeps its cursors, because its cells alone do not tell them. */
    static class WithCursors extends AlignedKey {
        /** See {@link AlignedAlgorithm#nextFiring}. */
        long nextFiring = NO_WINDOW;

        /** See {@link AlignedAlgorithm#nextCleanup}. */
        long nextCleanup = NO_WINDOW;
    }

    /** A key whose windows may still be open when the input ends. */
    static class Clocked extends WithCursors {
        /** In processing time, the elements since the last firing. */
        long unreported;
    }
}
