package io.mullion.assigners;

import io.mullion.internal.util.Times;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Windows that grow by a step within periods that lie back to back. Each period has the same count of numbers, and those
 * that a short one does not need are empty windows at its end.
 */
final class CumulativeGrid implements WindowGrid, Serializable {
    /** The most that clocks go back, but for a move of the date line. A longer period has a longer last step. */
    private static final long SETBACK = 2 * CalendarGrid.HOUR;

    @SuppressWarnings("serial") // Both kinds of period are serializable.
    private final WindowGrid periods;

    final long step;
    private final long steps;

    /** The periods again, if the steps follow their zone's clocks. */
    private final @Nullable CalendarGrid calendar;

    private final RecentValues<long[]> localSteps = new RecentValues<>();

    CumulativeGrid(WindowGrid periods, long longest, long step) {
        this.periods = periods;
        this.step = step;
        this.steps = (longest - 1 + (periods instanceof CalendarGrid ? SETBACK : 0)) / step + 1;
        this.calendar = step > CalendarGrid.HOUR && periods instanceof CalendarGrid local ? local : null;
    }

    @Override
    public long start(long number) {
        long period = Math.floorDiv(number, steps);
        long end = periods.end(period);
        return stepStart(period, Math.floorMod(number, steps)) == end ? end : periods.start(period);
    }

    @Override
    public long end(long number) {
        return stepStart(Math.floorDiv(number, steps), Math.floorMod(number, steps) + 1);
    }

    /** Returns the start of a step, or the period's end if it has no such step. */
    private long stepStart(long period, long index) {
        long end = periods.end(period);
        if (calendar == null) {
            return index == steps ? end : Math.min(Times.plus(periods.start(period), index * step), end);
        }
        long[] starts = localSteps(calendar, period);
        return index < starts.length ? starts[(int) index] : end;
    }

    private long[] localSteps(CalendarGrid local, long period) {
        long[] known = localSteps.get(period);
        if (known != null) {
            return known;
        }
        long start = local.start(period);
        long end = local.end(period);
        if (start == Long.MIN_VALUE || end == Long.MAX_VALUE) {
            return new long[0];
        }
        LocalDateTime origin = local.localStart(period);
        LongStream later = LongStream.range(1, steps).map(i -> local.firstAt(origin.plus(i * step, ChronoUnit.MILLIS)));
        return localSteps.put(
                period,
                LongStream.concat(LongStream.of(start), later)
                        .filter(time -> time < end)
                        .distinct()
                        .toArray());
    }

    @Override
    public long first(long time) {
        long period = periods.first(time);
        long index = (time - periods.start(period)) / step;
        if (calendar != null) {
            index = Arrays.binarySearch(localSteps(calendar, period), time);
            index = index >= 0 ? index : -index - 2;
        }
        if (Math.abs(period) >= Long.MAX_VALUE / steps - 1) {
            throw Times.outOfRange(time);
        }
        return period * steps + Math.min(index, steps - 1);
    }

    @Override
    public long last(long time) {
        return first(periods.end(periods.first(time)) - 1);
    }
}
