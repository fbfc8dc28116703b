package io.mullion.cli.report;

import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sample of the firings, and an exact count of the results for each cause and timing. Results that are written one
 * after another for the same bounds and reason are one firing.
 */
final class Firings {
    static final int ROOM = 3000;

    private final Sample<Firing> sample = new Sample<>();
    private final long[][] counts = new long[Cause.values().length][Timing.values().length];
    private @Nullable Firing last;
    private long results;

    private static final class Firing {
        final long row;
        final long start;
        final long end;
        final Timing timing;
        final Cause cause;
        final long watermark;
        final Key firstKey;
        final long resultsBefore;
        long results;

        Firing(Result result, Key key, Cause cause, long row, long watermark, long resultsBefore) {
            this.row = row;
            this.start = result.start();
            this.end = result.end();
            this.timing = result.timing();
            this.cause = cause;
            this.watermark = watermark;
            this.firstKey = key;
            this.resultsBefore = resultsBefore;
        }

        boolean isLike(Firing other) {
            return row == other.row
                    && start == other.start
                    && end == other.end
                    && timing == other.timing
                    && cause == other.cause
                    && watermark == other.watermark;
        }

        List<?> cells(Labels labels) {
            return Arrays.asList(
                    row,
                    start,
                    end,
                    timing,
                    cause,
                    Json.watermark(watermark),
                    labels.indexOf(firstKey),
                    resultsBefore,
                    results);
        }
    }

    @SuppressWarnings("EnumOrdinal") // Only as an index, in this process.
    void add(Result result, Key key, Cause cause, long row, long watermark) {
        counts[cause.ordinal()][result.timing().ordinal()]++;
        var next = new Firing(result, key, cause, row, watermark, results++);
        if (last == null || !last.isLike(next)) {
            last = next;
            sample.offer(next);
            while (sample.items().size() > ROOM) {
                sample.thin();
            }
        }
        last.results++;
    }

    @SuppressWarnings("EnumOrdinal")
    Map<String, Object> data(Labels labels) {
        var reasons = new ArrayList<List<?>>();
        for (Cause cause : Cause.values()) {
            for (Timing timing : Timing.values()) {
                long count = counts[cause.ordinal()][timing.ordinal()];
                if (count > 0) {
                    reasons.add(List.of(cause, timing, count));
                }
            }
        }
        return Map.of(
                "sample", sample.data(),
                "reasons", reasons,
                "list",
                        sample.items().stream()
                                .map(firing -> firing.cells(labels))
                                .toList());
    }
}
