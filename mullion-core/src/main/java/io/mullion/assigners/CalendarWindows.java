package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;

/**
 * Puts elements into the hours, days, weeks, months, quarters or years of a time zone.
 *
 * <p>A window starts when the zone's clocks first show or skip its first moment, so a day may have 23 or 25 hours. Only
 * single hours differ: an hour that the clocks repeat is two windows.
 */
public final class CalendarWindows extends AlignedWindowAssigner {
    private static final int MAX_COUNT = 10_000;

    /** A period of the calendar. */
    public enum Unit {
        /** Multiples divide 24, and count from local midnight. */
        HOUR,
        /** Multiples count from 1 January 1970. */
        DAY,
        /** Multiples count from the week of 1 January 1970. */
        WEEK,
        /** Multiples count from January of the year 0, so those that divide 12 start each January. */
        MONTH,
        /** Three months. */
        QUARTER,
        /** Twelve months. */
        YEAR
    }

    final CalendarGrid grid;
    private final boolean eventTime;

    private CalendarWindows(CalendarGrid grid, boolean eventTime) {
        this.grid = grid;
        this.eventTime = eventTime;
    }

    /** Returns windows of one period, in event time. Weeks start on Monday. */
    public static CalendarWindows of(Unit unit, ZoneId zone) {
        return of(unit, 1, zone);
    }

    /** Returns windows of 1 to 10,000 periods, in event time. Weeks start on Monday. */
    public static CalendarWindows of(Unit unit, int count, ZoneId zone) {
        Objects.requireNonNull(unit, "unit");
        Objects.requireNonNull(zone, "zone");
        if (count < 1 || count > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "A calendar window cannot have " + count + " periods. Give it from 1 to " + MAX_COUNT + ".");
        }
        if (unit == Unit.HOUR && 24 % count != 0) {
            throw new IllegalArgumentException(
                    "Windows of " + count + " hours do not fit into a day. Use 1, 2, 3, 4, 6,"
                            + " 8 or 12 hours, days, or tumbling windows.");
        }
        return new CalendarWindows(new CalendarGrid(unit, count, zone, DayOfWeek.MONDAY, 0), true);
    }

    /** Returns these weeks with another first day. */
    public CalendarWindows withWeekStart(DayOfWeek day) {
        if (grid.unit != Unit.WEEK) {
            throw new IllegalArgumentException(
                    "Only weeks have a first day, and these are " + this + ". Leave it out.");
        }
        return new CalendarWindows(
                new CalendarGrid(grid.unit, grid.count, grid.zone, Objects.requireNonNull(day, "day"), grid.shift),
                eventTime);
    }

    /**
     * Returns these windows with each start later on the zone's clocks, or earlier for a negative offset. With 6 hours, a
     * day runs from 06:00 to 06:00, also when the clocks change. The offset is shorter than a window, at 28 days a month.
     */
    public CalendarWindows withOffset(Duration offset) {
        long shift = Times.millis(offset, "The window offset");
        if (shift <= -grid.shortest() || shift >= grid.shortest()) {
            throw new IllegalArgumentException("The window offset is " + Times.show(shift) + ". Make it shorter than "
                    + Times.show(grid.shortest()) + ", the shortest of these windows.");
        }
        return new CalendarWindows(new CalendarGrid(grid.unit, grid.count, grid.zone, grid.firstDay, shift), eventTime);
    }

    /** Returns these windows for the clock's time of each element's arrival. */
    public CalendarWindows inProcessingTime() {
        return new CalendarWindows(grid, false);
    }

    @Override
    public WindowGrid getGrid(WindowAssignerContext context) {
        return grid;
    }

    @Override
    public boolean isOverlapping() {
        return false;
    }

    @Override
    public boolean isEventTime() {
        return eventTime;
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.calendar").with("periods", grid.storedId());
    }

    @Override
    public String toString() {
        return "CalendarWindows(" + grid + describeTime() + ")";
    }

    @Override
    public String describe() {
        return "calendar windows of "
                + grid.toString()
                        .replace(
                                grid.unit.name(),
                                grid.unit.name().toLowerCase(Locale.ROOT) + (grid.count == 1 ? "" : "s"))
                + inItsTime();
    }
}
