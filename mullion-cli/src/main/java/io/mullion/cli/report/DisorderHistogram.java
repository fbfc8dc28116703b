package io.mullion.cli.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts all rows by how far they were behind, in bins with round bounds. */
final class DisorderHistogram {
    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    /** The largest lag of each bin. The first bin has the rows that were in order. */
    private final long[] bounds;

    private final long[] kept;
    private final long[] late;
    private long largest;

    /** @param allowed becomes a bound too, so that no bin has rows from both sides of the watermark */
    DisorderHistogram(long allowed) {
        bounds = Stream.of(
                        times(1, 0, 1, 2, 5, 10, 20, 50, 100, 200, 500, allowed, Long.MAX_VALUE),
                        times(SECOND, 1, 2, 5, 10, 30),
                        times(MINUTE, 1, 2, 5, 10, 30),
                        times(HOUR, 1, 2, 6, 12),
                        times(DAY, 1, 2, 7, 14, 30, 90, 365))
                .flatMapToLong(some -> some)
                .sorted()
                .distinct()
                .toArray();
        kept = new long[bounds.length];
        late = new long[bounds.length];
    }

    private static LongStream times(long unit, long... counts) {
        return LongStream.of(counts).map(count -> count * unit);
    }

    void add(long lag, boolean isLate) {
        int found = Arrays.binarySearch(bounds, lag);
        (isLate ? late : kept)[found >= 0 ? found : -found - 1]++;
        largest = Math.max(largest, lag);
    }

    /** Bins up to the last that has a row. */
    Map<String, Object> data() {
        var bins = new ArrayList<List<?>>();
        for (int i = 0; i == 0 || bounds[i - 1] < largest; i++) {
            bins.add(List.of(bounds[i] == Long.MAX_VALUE ? largest : bounds[i], kept[i], late[i]));
        }
        return Map.of("largest", largest, "bins", bins);
    }
}
