package io.mullion.assigners;

import io.mullion.codec.StoredType;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * An assigner whose windows lie on a {@link WindowGrid}. With their default trigger, such windows run on the aligned
 * algorithm, where overlapping windows share their work.
 */
public abstract class AlignedWindowAssigner extends WindowAssigner<Object, TimeWindow> {
    /** For subclasses. */
    protected AlignedWindowAssigner() {}

    /** Returns the windows. Within one job, it must always return the same ones. */
    public abstract WindowGrid getGrid(WindowAssignerContext context);

    /** Tells whether a time can be in more than one window. */
    public abstract boolean isOverlapping();

    /** Returns the windows of the element's time, newest first. */
    @Override
    public final Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        WindowGrid grid = getGrid(context);
        long time = timeOf(timestamp, context);
        long first = grid.first(time);
        long last = grid.last(time);
        if (first == last) {
            return List.of(new TimeWindow(grid.start(first), grid.end(first)));
        }
        List<TimeWindow> windows = new ArrayList<>();
        for (long number = last; number >= first; number--) {
            windows.add(new TimeWindow(grid.start(number), grid.end(number)));
        }
        return windows;
    }

    @Override
    public final Trigger<Object, TimeWindow> getDefaultTrigger() {
        return endTrigger();
    }

    @Override
    public final StoredType<TimeWindow> getWindowType() {
        return StoredType.of(WindowCodecs.TIME);
    }
}
