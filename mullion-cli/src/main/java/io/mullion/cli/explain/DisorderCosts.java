package io.mullion.cli.explain;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.assigners.WindowAssigner.WindowAssignerContext;
import io.mullion.assigners.WindowGrid;
import io.mullion.cli.run.Assigners;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.watch.TimeDisplay;
import io.mullion.table.error.Text;
import io.mullion.table.row.Row;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far rows are out of order, and what each {@code --out-of-order} would cost. With the bound d, the watermark is
 * d + 1 behind the newest row, and a window takes rows until the watermark reaches its last millisecond plus the
 * lateness.
 */
final class DisorderCosts {
    private static final long[] SECONDS = {
        1, 2, 5, 10, 30, 60, 300, 900, 3600, 21_600, 86_400, 604_800, 2_592_000, 31_536_000
    };
    private static final int MOST_STEPS = 7;

    /** Windows in event time never ask for the clock. */
    private static final WindowAssignerContext NO_CLOCK = new WindowAssignerContext() {
        @Override
        public long getCurrentProcessingTime() {
            return 0;
        }
    };

    private final RunSpec spec;
    private final @Nullable WindowAssigner<? super Row, TimeWindow> assigner;
    private final long given;
    private final long[] candidates;

    // The --out-of-order that each row needs to be ahead of the watermark, in all its windows, and in any window.
    private final DelayHistogram aheadOfWatermark;
    private final DelayHistogram inAllWindows;
    private final DelayHistogram inAnyWindow;
    private long rows;
    private long betweenWindows;

    DisorderCosts(RunSpec spec) {
        this.spec = spec;
        assigner = spec.windowing().window().isTimed()
                ? Assigners.of(spec.windowing(), spec.input().zone())
                // A row is late for trailing windows just when it would be for a window of its own millisecond.
                : spec.windowing().trailing() != null ? TumblingEventTimeWindows.of(Duration.ofMillis(1)) : null;
        given = spec.watermarks() == null ? 0 : spec.watermarks().outOfOrder().toMillis();
        candidates = LongStream.concat(
                        LongStream.of(0, 10, 100, 500, given),
                        LongStream.of(SECONDS).map(each -> each * 1000))
                .sorted()
                .distinct()
                .toArray();
        aheadOfWatermark = new DelayHistogram(candidates);
        inAllWindows = new DelayHistogram(candidates);
        inAnyWindow = new DelayHistogram(candidates);
    }

    void add(Row row, long lag) {
        rows++;
        aheadOfWatermark.add(lag);
        if (assigner == null) {
            return;
        }
        long beyond = row.time() + lag - spec.windowing().lateness().toMillis() + 1;
        if (assigner instanceof AlignedWindowAssigner aligned) {
            WindowGrid grid = aligned.getGrid(NO_CLOCK);
            long first = grid.first(row.time());
            long last = grid.last(row.time());
            if (first > last) {
                betweenWindows++;
            } else if (lag > 0) {
                inAllWindows.add(beyond - grid.end(first));
                inAnyWindow.add(beyond - grid.end(last));
            }
        } else if (lag > 0) {
            inAnyWindow.add(beyond - (canBeCutShort() ? row.time() + 1 : ownEnd(assigner, row)));
        }
    }

    /** A session that would grow too long ends where the next starts, which may be just after its row. */
    private boolean canBeCutShort() {
        return spec.windowing().window() instanceof WindowSpec.Session session && session.maxLength() != null;
    }

    private static long ownEnd(WindowAssigner<? super Row, TimeWindow> assigner, Row row) {
        try {
            return assigner.assignWindows(row, row.time(), NO_CLOCK)
                    .iterator()
                    .next()
                    .getEnd();
        } catch (Exception e) {
            throw new IllegalStateException("A built-in assigner has failed on a time that the reader allows.", e);
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        long behind = aheadOfWatermark.above(0);
        String where = spec.source().topic() == null ? "" : behind > 1 ? " of their partition" : " of its partition";
        if (behind == 0) {
            lines.add(rows == 0 ? "There are no rows." : "No row is behind an earlier row" + where + ".");
        } else {
            lines.add(Text.number(behind) + " of " + Text.count(rows, "row") + " " + share(behind)
                    + (behind == 1 ? " is" : " are") + " behind an earlier row" + where + ", by at most "
                    + TimeDisplay.span(aheadOfWatermark.most()) + ".");
        }
        if (assigner == null) {
            lines.add("These windows have no end in time, so no row can be late for them.");
            return lines;
        }
        if (behind > 0) {
            lines.add("");
            lines.addAll(table());
            lines.add("");
        }
        if (rows > 0) {
            lines.addAll(advice());
        }
        return lines;
    }

    private List<String> table() {
        // A late row can still join a session that others keep open, and another partition can hold the watermark back.
        boolean bound =
                assigner instanceof SessionWindowAssigner || spec.source().topic() != null;
        boolean overlapping = assigner instanceof AlignedWindowAssigner aligned && aligned.isOverlapping();
        var table = new TextTable();
        table.add(
                "--out-of-order",
                "rows behind the watermark",
                bound ? "rows lost, at most" : "rows lost",
                overlapping ? "in only some of their windows" : "");
        int end = (int) Arrays.stream(candidates)
                .filter(step -> step < aheadOfWatermark.most())
                .count();
        for (int i = 0; i < candidates.length; i++) {
            boolean own = spec.watermarks() != null && candidates[i] == given;
            if (own || i == 0 || (i < end && i >= end - MOST_STEPS && differsFromLast(i))) {
                table.add(
                        spell(candidates[i]) + (own ? " (given)" : ""),
                        cell(aheadOfWatermark.above(i)),
                        cell(inAnyWindow.above(i)),
                        overlapping ? cell(inAllWindows.above(i) - inAnyWindow.above(i)) : "");
            }
        }
        return table.lines().stream().map(String::stripTrailing).toList();
    }

    private boolean differsFromLast(int step) {
        return Stream.of(aheadOfWatermark, inAllWindows, inAnyWindow)
                .anyMatch(delays -> delays.above(step) != delays.above(step - 1));
    }

    private List<String> advice() {
        List<String> lines = new ArrayList<>();
        long smallest = Math.max(inAllWindows.most(), inAnyWindow.most());
        lines.add("The smallest value that loses none of these rows"
                + (assigner instanceof SessionWindowAssigner ? " for certain" : "") + " is --out-of-order "
                + spell(smallest) + ".");
        if (assigner instanceof SessionWindowAssigner) {
            // A row exactly at a session's end still joins it, unless that has fired.
            lines.add("With --out-of-order " + spell(aheadOfWatermark.most() + 1)
                    + " no session fires before all its rows have come.");
        } else if (aheadOfWatermark.most() > smallest) {
            lines.add("With --out-of-order " + spell(aheadOfWatermark.most())
                    + " no row is behind the watermark, so no window size would lose a row.");
        }
        if (spec.watermarks() == null) {
            lines.add("Without --out-of-order no row is late, but all results wait for the end of the input.");
        }
        if (aheadOfWatermark.most() > 0 && spec.windowing().dependsOnOrder()) {
            lines.add("These windows depend on the order of rows. --out-of-order does"
                    + " not sort the rows, so adding it can change the results.");
        }
        if (betweenWindows > 0) {
            lines.add("Not counted as lost: " + Text.count(betweenWindows, "row")
                    + " between windows. No --out-of-order puts such a row into a result,"
                    + " though a run counts it as late if it is behind the watermark.");
        }
        return lines;
    }

    private String cell(long count) {
        return count == 0 ? "0" : Text.number(count) + " " + share(count);
    }

    private String share(long count) {
        double percent = 100.0 * count / rows;
        if (count < rows && percent > 99.9) {
            return "(>99.9%)";
        }
        return percent < 0.1 ? "(<0.1%)" : String.format(Locale.ROOT, "(%.1f%%)", percent);
    }

    private static String spell(long millis) {
        return millis == 0 ? "0s" : Durations.spell(Duration.ofMillis(millis));
    }
}
