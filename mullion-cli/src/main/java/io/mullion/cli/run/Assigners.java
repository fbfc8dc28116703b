package io.mullion.cli.run;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.spec.Windowing;
import io.mullion.windows.TimeWindow;
import java.time.ZoneId;

/** The library's assigner for each kind of window that has bounds in time. */
final class Assigners {
    private Assigners() {}

    /** The library has the last word on which sizes fit together. */
    static WindowAssigner<? super Row, TimeWindow> of(Windowing windowing, ZoneId zone) {
        try {
            return create(windowing, zone);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--window " + windowing.window().spelling() + ": " + e.getMessage());
        }
    }

    private static WindowAssigner<? super Row, TimeWindow> create(Windowing windowing, ZoneId zone) {
        WindowSpec window = windowing.window();
        if (window instanceof WindowSpec.Fixed fixed) {
            return fixed.size().equals(fixed.slide())
                    ? TumblingEventTimeWindows.of(fixed.size(), windowing.offset())
                    : SlidingEventTimeWindows.of(fixed.size(), fixed.slide(), windowing.offset());
        }
        if (window instanceof WindowSpec.Calendar calendar) {
            var periods = CalendarWindows.of(calendar.unit(), calendar.count(), zone);
            if (calendar.unit() == CalendarWindows.Unit.WEEK) {
                periods = periods.withFirstDay(windowing.weekStart());
            }
            return calendar.step() == null ? periods : CumulativeWindows.of(periods, calendar.step());
        }
        if (window instanceof WindowSpec.Cumulative cumulative) {
            return CumulativeWindows.of(cumulative.size(), cumulative.step(), windowing.offset());
        }
        if (window instanceof WindowSpec.Session session) {
            var sessions = EventTimeSessionWindows.withGap(session.gap());
            return session.maxLength() == null ? sessions : sessions.withMaxLength(session.maxLength());
        }
        var batch = (WindowSpec.Batch) window;
        return BatchWindows.of(batch.size(), batch.timeout());
    }
}
