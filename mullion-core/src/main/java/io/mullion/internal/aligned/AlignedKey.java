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

    /** The first window with contents that has not ended. */
    long nextFiring = NO_WINDOW;

    /** The first window with contents. It is no later than {@link #nextFiring}. */
    long nextCleanup = NO_WINDOW;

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

    /** A key whose windows may still be open when the input ends. */
    static class Clocked extends AlignedKey {
        /** In processing time, the elements since the last firing. */
        long unreported;
    }

    @Override
    protected final int touchDeeper() {
        return super.touchDeeper() + (cells == null ? 0 : cells.touch());
    }
}
