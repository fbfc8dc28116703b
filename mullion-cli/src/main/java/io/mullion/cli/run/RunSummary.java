package io.mullion.cli.run;

import io.mullion.JobStats;
import io.mullion.WindowPlan;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.table.error.Text;
import io.mullion.table.input.InputNotes;
import java.util.ArrayList;
import java.util.List;

/** What became of the rows of a run. */
public record RunSummary(
        JobStats stats,
        PartlyLateRows partlyLate,
        long results,
        long leftOut,
        long estimates,
        WindowPlan plan,
        InputNotes notes,
        long jumps,
        long formulas) {

    /** The totals, then a warning for each way in which rows missed the results. */
    public List<String> lines(RunSpec spec) {
        var lines = new ArrayList<String>();
        lines.add(Text.count(stats.elements() + notes.rowsLeftOut(), "row") + " read, " + Text.count(results, "result")
                + " (plan: " + plan.algorithm() + ", " + plan.layout() + ").");
        if (spec.source().once()) {
            lines.add("These are the totals of all runs. Windows that have not ended stay open for the next run.");
        }
        lines.addAll(notes.lines(spec.input()));
        if (leftOut > 0) {
            lines.add("--having left out " + Text.count(leftOut, "result") + ".");
        }
        if (estimates > 0) {
            lines.add(Text.count(estimates, "result") + (estimates == 1 ? " is an estimate" : " are estimates")
                    + ", from more than "
                    + Text.count(RunAggregates.exactness(spec).limit(), "different value")
                    + " in a window. --exact makes every percentile and distinct count exact, with more memory.");
        }
        if (formulas > 0) {
            lines.add("Put an apostrophe before " + Text.count(formulas, "cell")
                    + " that a spreadsheet would run as a formula. --raw-text leaves such text as it is.");
        }
        String lateFile = spec.output().lateFile();
        warn(
                lines,
                stats.lateElements(),
                "late and in no result. "
                        + (lateFile != null
                                ? "See " + Text.escape(lateFile) + "."
                                : "Raise --out-of-order" + (spec.windowing().trailing() == null ? " or --lateness" : "")
                                        + ", or keep such rows with --late-output FILE."
                                        + " To see which value keeps them all, put explain in place of run."));
        warn(
                lines,
                partlyLate.count(),
                "too late for some windows, whose results are incomplete. " + partlyLate.cure(spec)
                        + " would have put such rows into all their windows.");
        warn(
                lines,
                stats.unfinishedElements(),
                "left in unfinished windows, which never fired with those rows."
                        + (spec.windowing().canFlush() ? " Add --flush to fire such windows." : ""));
        warn(
                lines,
                jumps,
                "more than --max-jump ahead of the rows before. Such rows"
                        + " still went into their windows, so check their times.");
        warn(
                lines,
                betweenWindows(spec),
                "between windows and in no result, because the slide is longer than the size.");

        return lines;
    }

    /** How many rows were in no window, though not late. */
    public long betweenWindows(RunSpec spec) {
        return stats.unassignedElements() + betweenCountWindows(spec.windowing().window());
    }

    /** To the engine these rows are evicted, not unassigned: each firing drops the start of its slide unseen. */
    private long betweenCountWindows(WindowSpec window) {
        return window instanceof WindowSpec.SlidingCount count
                ? (results + leftOut) * Math.max(0, count.slide() - count.size())
                : 0;
    }

    private static void warn(List<String> lines, long rows, String fate) {
        if (rows > 0) {
            lines.add("WARNING: " + Text.count(rows, "row") + (rows == 1 ? " was " : " were ") + fate);
        }
    }
}
