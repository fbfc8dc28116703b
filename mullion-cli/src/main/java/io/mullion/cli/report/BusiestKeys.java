package io.mullion.cli.report;

import static java.util.Objects.requireNonNull;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The keys with the most rows, with their counts and their results.
 *
 * <p>It tracks at most {@link #MAX_KEYS} keys. When a further key comes, the half with the fewest rows is forgotten. A
 * key that is taken in later is credited with as many rows as any forgotten key can have had (Space-Saving, in
 * batches). So a key with more than 2 / {@code MAX_KEYS} of all rows is tracked at the end.
 */
final class BusiestKeys {
    private static final int MAX_KEYS = 1000;

    private static final Comparator<TrackedKey> BY_POSSIBLE_ROWS = Comparator.<TrackedKey>comparingLong(
                    tracked -> -(tracked.rows + tracked.missed))
            .thenComparing(tracked -> tracked.key);

    private final Map<Key, TrackedKey> keys = new HashMap<>();
    private final AggregateColumns columns;
    private final ToLongFunction<KeptResult> position;
    private final boolean laterReplaces;
    private final Comparator<TrackedKey> pageOrder;

    /** No key that is not tracked has had more rows. */
    private long mostForgotten;

    private boolean forgot;
    private long heapBytes;

    private static final class TrackedKey {
        final Key key;

        /** At most so many rows came before those that are counted. */
        final long missed;

        final ResultSeries series;
        long rows;
        long late;
        long results;

        TrackedKey(Key key, long missed, ResultSeries series) {
            this.key = key;
            this.missed = missed;
            this.series = series;
        }
    }

    /** What the page gets, and the firings that its results refer to. */
    record Listing(Map<String, Object> data, List<ReportedFiring> firings) {}

    BusiestKeys(RunSpec spec) {
        columns = new AggregateColumns(spec);
        position = RunDescription.hasBounds(spec) ? result -> result.firing.end : result -> result.number;
        laterReplaces = RunDescription.laterResultReplaces(spec);
        // Under --top, the keys with the most rows need not have a result.
        boolean ranked = spec.windowing().top() > 0;
        pageOrder = Comparator.<TrackedKey, Boolean>comparing(tracked -> ranked && tracked.results == 0)
                .thenComparingLong(tracked -> -tracked.rows)
                .thenComparing(tracked -> tracked.results == 0)
                .thenComparing(tracked -> tracked.key);
    }

    void countRow(Key key) {
        TrackedKey tracked = keys.get(key);
        if (tracked == null) {
            if (keys.size() == MAX_KEYS) {
                forgetHalf();
            }
            tracked = track(key);
        }
        tracked.rows++;
    }

    /** The key must be that of the last row. */
    void countLate(Key key) {
        requireNonNull(keys.get(key)).late++;
    }

    private TrackedKey track(Key key) {
        var tracked = new TrackedKey(key, mostForgotten, new ResultSeries(position, laterReplaces));
        keys.put(key, tracked);
        return tracked;
    }

    private void forgetHalf() {
        forgot = true;
        for (TrackedKey tracked : sorted(BY_POSSIBLE_ROWS).subList(MAX_KEYS / 2, MAX_KEYS)) {
            mostForgotten = Math.max(mostForgotten, tracked.rows + tracked.missed);
            heapBytes -= tracked.series.heapBytes();
            keys.remove(tracked.key);
        }
    }

    private List<TrackedKey> sorted(Comparator<TrackedKey> order) {
        return keys.values().stream().sorted(order).toList();
    }

    void addResult(Key key, Result result, ReportedFiring firing) {
        TrackedKey tracked = keys.get(key);
        if (tracked == null) {
            // After a resume, a key can have results and no rows.
            if (forgot || keys.size() == MAX_KEYS) {
                forgot = true;
                return;
            }
            tracked = track(key);
        }
        KeptResult kept = columns.keep(result, firing, ++tracked.results);
        tracked.series.add(kept);
        heapBytes += kept.heapBytes();
        if (heapBytes > ResultBudget.HEAP_BYTES) {
            List<ResultSeries> all = seriesOf(sorted(pageOrder));
            ResultBudget.fitHeap(all);
            heapBytes = ResultBudget.heapBytes(all);
        }
    }

    private static List<ResultSeries> seriesOf(List<TrackedKey> some) {
        return some.stream().map(tracked -> tracked.series).toList();
    }

    /** Lists the keys whose names and results have room in the page. Half of the room for names is left to the rows. */
    Listing list(Labels labels) {
        List<TrackedKey> named = new ArrayList<>();
        for (TrackedKey tracked : sorted(pageOrder)) {
            if (!labels.isHalfFull()) {
                labels.indexOf(tracked.key);
                named.add(tracked);
            }
        }
        List<TrackedKey> listed = named.subList(0, ResultBudget.fitPage(seriesOf(named)));
        return new Listing(
                Map.of(
                        "tracked", keys.size(),
                        "forgot", forgot,
                        "drawnAtFirst", ResultBudget.DRAWN_AT_FIRST,
                        "columns", columns.data(),
                        "list",
                                listed.stream()
                                        .map(tracked -> cells(tracked, labels))
                                        .toList()),
                listed.stream()
                        .flatMap(BusiestKeys::resultsOf)
                        .map(result -> result.firing)
                        .toList());
    }

    private static Stream<KeptResult> resultsOf(TrackedKey tracked) {
        return tracked.series.results().stream().sorted(Comparator.comparingLong(result -> result.number));
    }

    private static List<?> cells(TrackedKey tracked, Labels labels) {
        return List.of(
                labels.indexOf(tracked.key),
                tracked.rows,
                tracked.missed,
                tracked.late,
                tracked.results,
                tracked.series.isThinned() ? 1 : 0,
                resultsOf(tracked).map(KeptResult::cells).toList());
    }
}
