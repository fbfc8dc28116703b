package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import java.time.Duration;
import java.util.Objects;

/** What tumbling windows have in common, in either kind of time. */
abstract class TumblingWindows extends AlignedWindowAssigner {
    private final FixedGrid grid;
    private final WindowStagger stagger;

    TumblingWindows(Duration size, Duration offset, WindowStagger stagger) {
        long millis = Times.positive(size, "The window size");
        this.grid = FixedGrid.of(millis, millis, offset, "size");
        this.stagger = Objects.requireNonNull(stagger, "windowStagger");
    }

    /** Returns the length of a window, in milliseconds. */
    public long getSize() {
        return grid.size();
    }

    @Override
    public WindowGrid getGrid(WindowAssignerContext context) {
        return stagger == WindowStagger.ALIGNED ? grid : grid.shifted(context.getStaggerOffset(stagger, grid.size()));
    }

    @Override
    public boolean isOverlapping() {
        return false;
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.tumbling")
                .with("size", grid.size())
                .with("offset", grid.offset())
                .with("stagger", stagger);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(" + Times.show(grid.size()) + grid.describeOffset()
                + (stagger == WindowStagger.ALIGNED ? "" : ", " + stagger) + ")";
    }

    @Override
    public String describe() {
        return "tumbling windows of " + Times.show(grid.size()) + grid.describeOffset()
                + (stagger == WindowStagger.ALIGNED ? "" : ", staggered") + inItsTime();
    }
}
