package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import java.time.Duration;

/** What sliding windows have in common, in either kind of time. */
abstract class SlidingWindows extends AlignedWindowAssigner {
    /** The greatest {@code size / slide}, which is about the number of windows that each element is in. */
    public static final int MAX_WINDOW_NUM = 10_000_000;

    private final FixedGrid grid;

    SlidingWindows(Duration size, Duration slide, Duration offset) {
        grid = FixedGrid.of(
                Times.positive(size, "The window size"), Times.positive(slide, "The window slide"), offset, "slide");
        long windows = grid.size() / grid.slide();
        if (windows > MAX_WINDOW_NUM) {
            throw new IllegalArgumentException("Windows of " + Times.show(grid.size()) + " that slide by "
                    + Times.show(grid.slide()) + " put each element into " + windows + " windows, and the limit is "
                    + MAX_WINDOW_NUM + ". Use a longer slide or a smaller size.");
        }
    }

    /** Returns the length of a window, in milliseconds. */
    public long getSize() {
        return grid.size();
    }

    /** Returns the milliseconds from the start of one window to the start of the next. */
    public long getSlide() {
        return grid.slide();
    }

    @Override
    public WindowGrid getGrid(WindowAssignerContext context) {
        return grid;
    }

    @Override
    public boolean isOverlapping() {
        return grid.size() > grid.slide();
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.sliding")
                .with("size", grid.size())
                .with("slide", grid.slide())
                .with("offset", grid.offset());
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(" + Times.show(grid.size()) + ", " + Times.show(grid.slide())
                + grid.describeOffset() + ")";
    }

    @Override
    public String describe() {
        return "windows of " + Times.show(grid.size()) + ", one starting every " + Times.show(grid.slide())
                + grid.describeOffset() + inItsTime();
    }
}
