package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import java.time.Duration;

/**
 * Puts elements into windows that all start with their period, and end a step apart: the day so far, each hour. The last
 * window of a period is the whole period, so its step may be shorter.
 */
public final class CumulativeWindows extends AlignedWindowAssigner {
    private static final long MAX_STEPS = 1_000_000;

    private final CumulativeGrid grid;
    private final StoredId periodsId;
    private final String description;
    private final boolean eventTime;

    private CumulativeWindows(CumulativeGrid grid, StoredId periodsId, String description, boolean eventTime) {
        this.grid = grid;
        this.periodsId = periodsId;
        this.description = description;
        this.eventTime = eventTime;
    }

    /** Returns windows in event time, whose periods start at the multiples of the size, counted from 1970 in UTC. */
    public static CumulativeWindows of(Duration size, Duration step) {
        return of(size, step, Duration.ZERO);
    }

    /** Returns windows whose periods start later by an offset, which may be negative and is shorter than the size. */
    public static CumulativeWindows of(Duration size, Duration step, Duration offset) {
        long millis = Times.positive(size, "The window size");
        FixedGrid periods = FixedGrid.of(millis, millis, offset, "size");
        StoredId id = StoredId.of("mullion.fixedPeriods").with("size", millis).with("offset", periods.offset());
        return of(periods, id, millis, step, Times.show(millis) + periods.describeOffset(), true);
    }

    /**
     * Returns windows within periods of the calendar, in their kind of time. Steps of over an hour follow the zone's
     * clocks, and shorter ones are all equally long.
     */
    public static CumulativeWindows of(CalendarWindows periods, Duration step) {
        return of(
                periods.grid,
                periods.grid.storedId(),
                periods.grid.longest(),
                step,
                periods.grid.toString(),
                periods.isEventTime());
    }

    private static CumulativeWindows of(
            WindowGrid periods, StoredId periodsId, long longest, Duration step, String name, boolean eventTime) {
        long millis = Times.positive(step, "The step");
        if (millis > longest) {
            throw new IllegalArgumentException("The step is " + Times.show(millis)
                    + ", which is longer than its period. Give the period first, and then a shorter step.");
        }
        long steps = (longest - 1) / millis + 1;
        if (steps > MAX_STEPS) {
            throw new IllegalArgumentException("Steps of " + Times.show(millis) + " would put an element into " + steps
                    + " windows, and the limit is " + MAX_STEPS + ". Use a longer step.");
        }
        return new CumulativeWindows(
                new CumulativeGrid(periods, longest, millis),
                periodsId,
                name + ", step " + Times.show(millis),
                eventTime);
    }

    /** Returns these windows for the clock's time of each element's arrival. */
    public CumulativeWindows inProcessingTime() {
        return new CumulativeWindows(grid, periodsId, description, false);
    }

    @Override
    public WindowGrid getGrid(WindowAssignerContext context) {
        return grid;
    }

    @Override
    public boolean isOverlapping() {
        return true;
    }

    @Override
    public boolean isEventTime() {
        return eventTime;
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.cumulative").with("periods", periodsId).with("step", grid.step);
    }

    @Override
    public String toString() {
        return "CumulativeWindows(" + description + describeTime() + ")";
    }

    @Override
    public String describe() {
        return "windows that grow from the start of each period (" + description + ")" + inItsTime();
    }
}
