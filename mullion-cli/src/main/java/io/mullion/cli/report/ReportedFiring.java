package io.mullion.cli.report;

import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.windows.Timing;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Results that were written one after another, for the same window bounds and for the same reason. */
final class ReportedFiring {
    /** How many results the run had written before this firing. No two firings have the same count. */
    final long resultsBefore;

    final long start;
    final long end;
    private final Timing timing;
    private final Circumstances circumstances;
    private final Key firstKey;
    private long results;

    /**
     * The state of the run when a result was written.
     *
     * @param row the number of the last row that had been read
     * @param step how far the sorted rows had got. The page has it in place of the bounds of a window that has none
     */
    record Circumstances(
            FiringCause cause,
            long row,
            long watermark,
            @Nullable SortedStep step) {}

    ReportedFiring(Result first, Key key, Circumstances circumstances, long resultsBefore) {
        this.resultsBefore = resultsBefore;
        this.start = first.start();
        this.end = first.end();
        this.timing = first.timing();
        this.circumstances = circumstances;
        this.firstKey = key;
    }

    boolean includes(Result next, Circumstances now) {
        return start == next.start() && end == next.end() && timing == next.timing() && circumstances.equals(now);
    }

    void countResult() {
        results++;
    }

    /** Returns an estimate. */
    int heapBytes() {
        return 100 + 2 * (int) Labels.weight(firstKey);
    }

    /** Returns an upper bound for the bytes that {@link #cells} take in the page. */
    int pageBytes() {
        int namesAndPunctuation = 42;
        return namesAndPunctuation
                + Json.length(circumstances.row())
                + Json.length(shownStart())
                + Json.length(shownEnd())
                + (circumstances.watermark() == Long.MIN_VALUE ? 4 : Json.length(circumstances.watermark()))
                + Json.length(resultsBefore)
                + Json.length(results);
    }

    private long shownStart() {
        SortedStep step = circumstances.step();
        return step == null ? start : step.start();
    }

    private long shownEnd() {
        SortedStep step = circumstances.step();
        return step == null ? end : step.end();
    }

    List<?> cells(Labels labels, boolean inSample) {
        return Arrays.asList(
                circumstances.row(),
                shownStart(),
                shownEnd(),
                timing,
                circumstances.cause(),
                Json.watermark(circumstances.watermark()),
                labels.indexOf(firstKey),
                resultsBefore,
                results,
                inSample ? 1 : 0);
    }
}
