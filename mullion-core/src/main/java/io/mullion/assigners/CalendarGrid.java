package io.mullion.assigners;

import io.mullion.assigners.CalendarWindows.Unit;
import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;

/**
 * Periods of a zone's calendar, back to back. A period that the zone skips is an empty window.
 *
 * <p>Single hours cannot be numbered by local time, which repeats. So each half hour of UTC has a number, and its window
 * is the local hour that starts in it, if one does.
 */
final class CalendarGrid implements WindowGrid, Serializable {
    static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;
    private static final long MEAN_MONTH = 2_629_746_000L;
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    final Unit unit;
    final int count;
    final ZoneId zone;
    final DayOfWeek firstDay;

    /** The milliseconds by which each start is later on the zone's clocks. */
    final long shift;

    private final boolean singleHours;

    /** The months of a window, or 0 for the shorter units. */
    private final long months;

    /** The mean time from one number to the next. */
    private final long stride;

    private final RecentValues<Long> starts = new RecentValues<>();

    CalendarGrid(Unit unit, int count, ZoneId zone, DayOfWeek firstDay, long shift) {
        this.unit = unit;
        this.count = count;
        this.zone = zone;
        this.firstDay = firstDay;
        this.shift = shift;
        this.singleHours = unit == Unit.HOUR && count == 1;
        this.months = count * (unit == Unit.YEAR ? 12L : unit == Unit.QUARTER ? 3L : unit == Unit.MONTH ? 1L : 0L);
        long fixed = count * (unit == Unit.WEEK ? 7 * DAY : unit == Unit.DAY ? DAY : HOUR);
        this.stride = singleHours ? HOUR / 2 : months > 0 ? months * MEAN_MONTH : fixed;
    }

    /** Returns the length of the longest window in which the clocks are not changed. */
    long longest() {
        return months > 0 ? months * 31 * DAY : singleHours ? HOUR : stride;
    }

    /** Returns the length of the shortest window in which the clocks are not changed, or a little less. */
    long shortest() {
        return months > 0 ? months * 28 * DAY : longest();
    }

    @Override
    public long start(long number) {
        Long start = starts.get(number);
        return start != null ? start : starts.put(number, compute(number));
    }

    private long compute(long number) {
        try {
            return singleHours ? hourFrom(Math.multiplyExact(number, stride)) : firstAt(localStart(number));
        } catch (ArithmeticException | DateTimeException beyondLong) {
            return number < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    /** Returns what the clocks show or skip at the start of a window that is no single hour. */
    LocalDateTime localStart(long number) {
        return unshiftedStart(number).plus(shift, ChronoUnit.MILLIS);
    }

    private LocalDateTime unshiftedStart(long number) {
        if (months > 0) {
            return EPOCH.withYear(0).plusMonths(Math.multiplyExact(number, months));
        }
        int back = unit == Unit.WEEK ? Math.floorMod(EPOCH.getDayOfWeek().getValue() - firstDay.getValue(), 7) : 0;
        return EPOCH.minusDays(back).plusHours(Math.multiplyExact(number, stride / HOUR));
    }

    /** Returns when the clocks first show or skip a time. */
    long firstAt(LocalDateTime local) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return (change != null && change.isGap()
                        ? change.getInstant()
                        : local.atZone(zone).toInstant())
                .toEpochMilli();
    }

    /** Returns the first time from this one on at which the clocks reach the start of an hour, or are set to one. */
    private long hourFrom(long time) {
        Instant before = Instant.ofEpochMilli(time).minusMillis(1);
        long whole = hourFrom(time, zone.getRules().getOffset(before));
        ZoneOffsetTransition change = zone.getRules().nextTransition(before);
        return change == null || change.getInstant().toEpochMilli() >= whole
                ? whole
                : hourFrom(change.getInstant().toEpochMilli(), change.getOffsetAfter());
    }

    private long hourFrom(long time, ZoneOffset offset) {
        return Math.addExact(time, Math.floorMod(shift - (time % HOUR) - offset.getTotalSeconds() * 1000L, HOUR));
    }

    @Override
    public long end(long number) {
        return start(number + 1);
    }

    @Override
    public long first(long time) {
        return last(time);
    }

    @Override
    public long last(long time) {
        long number = Math.floorDiv(time, stride) + (months > 0 ? 1970 * 12 / months : 0);
        while (start(number) > time) {
            number--;
        }
        while (end(number) <= time && end(number) != Long.MAX_VALUE) {
            number++;
        }
        if (start(number) == Long.MIN_VALUE || end(number) == Long.MAX_VALUE) {
            throw Times.outOfRange(time);
        }
        return number;
    }

    StoredId storedId() {
        StoredId id = StoredId.of("mullion.calendarPeriods")
                .with("unit", unit)
                .with("count", count)
                .with("zone", zone.getId());
        id = shift == 0 ? id : id.with("offset", shift);
        return unit == Unit.WEEK ? id.with("firstDay", firstDay) : id;
    }

    @Override
    public String toString() {
        return count + " " + unit + (unit == Unit.WEEK ? " from " + firstDay : "") + ", " + zone
                + (shift == 0 ? "" : ", offset " + Times.show(shift));
    }
}
