package io.mullion.cli.run;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.table.error.UsageException;
import io.mullion.table.row.Row;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The library's assigner for each kind of window that has bounds in time. */
public final class Assigners {
    private Assigners() {}

    /** The library has the last word on which sizes fit together. */
    public static WindowAssigner<? super Row, TimeWindow> of(WindowingSpec windowing, ZoneId zone) {
        try {
            return create(windowing, zone);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--window " + windowing.window().spelling() + ": " + e.getMessage());
        }
    }

    private static WindowAssigner<? super Row, TimeWindow> create(WindowingSpec windowing, ZoneId zone) {
        WindowSpec window = windowing.window();
        boolean byClock = windowing.processingTime();
        if (window instanceof WindowSpec.Fixed fixed) {
            return fixed(fixed.size(), fixed.slide(), windowing.offset(), byClock);
        }
        if (window instanceof WindowSpec.Calendar calendar) {
            var periods =
                    CalendarWindows.of(calendar.unit(), calendar.count(), zone).withOffset(windowing.offset());
            if (calendar.unit() == CalendarWindows.Unit.WEEK) {
                periods = periods.withWeekStart(windowing.weekStart());
            }
            periods = byClock ? periods.inProcessingTime() : periods;
            return calendar.step() == null ? periods : CumulativeWindows.of(periods, calendar.step());
        }
        if (window instanceof WindowSpec.Cumulative cumulative) {
            var windows = CumulativeWindows.of(cumulative.size(), cumulative.step(), windowing.offset());
            return byClock ? windows.inProcessingTime() : windows;
        }
        if (window instanceof WindowSpec.Session session) {
            return sessions(session.gap(), session.maxLength(), byClock);
        }
        var batch = (WindowSpec.Batch) window;
        var batches = BatchWindows.of(batch.size(), batch.timeout());
        return byClock ? batches.inProcessingTime() : batches;
    }

    private static WindowAssigner<Object, TimeWindow> fixed(
            Duration size, Duration slide, Duration offset, boolean byClock) {
        if (size.equals(slide)) {
            return byClock ? TumblingProcessingTimeWindows.of(size, offset) : TumblingEventTimeWindows.of(size, offset);
        }
        return byClock
                ? SlidingProcessingTimeWindows.of(size, slide, offset)
                : SlidingEventTimeWindows.of(size, slide, offset);
    }

    private static WindowAssigner<Object, TimeWindow> sessions(
            Duration gap, @Nullable Duration maxLength, boolean byClock) {
        if (byClock) {
            var sessions = ProcessingTimeSessionWindows.withGap(gap);
            return maxLength == null ? sessions : sessions.withMaxLength(maxLength);
        }
        var sessions = EventTimeSessionWindows.withGap(gap);
        return maxLength == null ? sessions : sessions.withMaxLength(maxLength);
    }

    static TrailingWindows trailing(WindowSpec.Trailing spec, WindowingSpec windowing) {
        long first = spec.lengths().get(0);
        Stream<Long> more = spec.lengths().stream().skip(1);
        TrailingWindows windows = spec.counted()
                ? TrailingWindows.ofElements(
                        first, more.mapToLong(Long::longValue).toArray())
                : TrailingWindows.of(
                        Duration.ofMillis(first), more.map(Duration::ofMillis).toArray(Duration[]::new));
        windows = windowing.expiry() == null ? windows : windows.withExpiry(windowing.expiry());
        return windowing.excludesPresent() ? windows.excludingPresent() : windows;
    }
}
