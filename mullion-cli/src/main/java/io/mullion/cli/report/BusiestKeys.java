package io.mullion.cli.report;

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
 * <p>It tracks at most {@link #MAX_KEYS} keys, and forgets many at once when a further key comes. The {@link #BUSIEST}
 * keys stay, and keys with results stay before the others. A key that is taken in later is credited with as many rows as
 * any forgotten key can have had (Space-Saving, in batches). So a key with more than 1 / {@code BUSIEST} of all rows is
 * tracked at the end, unless the results of so many keys are too large for the heap.
 */
final class BusiestKeys {
    private static final int MAX_KEYS = 5000;
    private static final int KEPT_WHEN_FULL = 3000;
    private static final int BUSIEST = 500;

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
    private boolean forgotResults;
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
        // Under --top and --having, the keys with the most rows need not have a result.
        boolean selective = RunDescription.selectsResults(spec);
        pageOrder = Comparator.<TrackedKey, Boolean>comparing(tracked -> selective && tracked.results == 0)
                .thenComparingLong(tracked -> -tracked.rows)
                .thenComparing(tracked -> tracked.results == 0)
                .thenComparing(tracked -> tracked.key);
    }

    void countRow(Key key) {
        track(key).rows++;
    }

    void countLate(Key key) {
        track(key).late++;
    }

    void addResult(Key key, Result result, ReportedFiring firing) {
        TrackedKey tracked = track(key);
        KeptResult kept = columns.keep(result, firing, ++tracked.results);
        tracked.series.add(kept);
        heapBytes += kept.heapBytes();
        if (heapBytes > ResultBudget.HEAP_BYTES) {
            freeHeap();
        }
    }

    private TrackedKey track(Key key) {
        TrackedKey tracked = keys.get(key);
        if (tracked == null) {
            if (keys.size() == MAX_KEYS) {
                makeRoomForKeys();
            }
            tracked = new TrackedKey(key, mostForgotten, new ResultSeries(position, laterReplaces));
            keys.put(key, tracked);
        }
        return tracked;
    }

    private void makeRoomForKeys() {
        sorted(BY_POSSIBLE_ROWS).stream()
                .skip(BUSIEST)
                .sorted(Comparator.comparing(tracked -> tracked.results == 0))
                .skip(KEPT_WHEN_FULL - BUSIEST)
                .forEachOrdered(this::forget);
    }

    private void freeHeap() {
        List<TrackedKey> withResults = sorted(BY_POSSIBLE_ROWS).stream()
                .filter(tracked -> tracked.results > 0)
                .toList();
        withResults.stream().skip(ResultBudget.MAX_THINNED_KEYS).forEach(this::forget);
        List<TrackedKey> left = sorted(pageOrder);
        int fitting = ResultBudget.fitHeap(seriesOf(left));
        left.stream().skip(fitting).filter(tracked -> tracked.results > 0).forEach(this::forget);
        heapBytes = ResultBudget.heapBytes(seriesOf(left.subList(0, fitting)));
    }

    private void forget(TrackedKey tracked) {
        forgot = true;
        forgotResults |= tracked.results > 0;
        mostForgotten = Math.max(mostForgotten, tracked.rows + tracked.missed);
        heapBytes -= tracked.series.heapBytes();
        keys.remove(tracked.key);
    }

    private List<TrackedKey> sorted(Comparator<TrackedKey> order) {
        return keys.values().stream().sorted(order).toList();
    }

    /** A key without a result is of interest only for its counts, so it must be busy, and they must be mostly known. */
    private List<TrackedKey> worthListing() {
        List<TrackedKey> worthy = new ArrayList<>();
        for (TrackedKey tracked : sorted(pageOrder)) {
            if (tracked.results > 0
                    || (worthy.size() < ResultBudget.MAX_THINNED_KEYS && tracked.rows > tracked.missed)) {
                worthy.add(tracked);
            }
        }
        return worthy.subList(0, ResultBudget.candidatesForPage(seriesOf(worthy)));
    }

    private static List<ResultSeries> seriesOf(List<TrackedKey> some) {
        return some.stream().map(tracked -> tracked.series).toList();
    }

    /** Lists the keys whose names and results have room in the page. Half of the room for names is left to the rows. */
    Listing list(Labels labels) {
        List<TrackedKey> named = new ArrayList<>();
        for (TrackedKey tracked : worthListing()) {
            if (!labels.isHalfFull()) {
                labels.indexOf(tracked.key);
                named.add(tracked);
            }
        }
        List<TrackedKey> listed = named.subList(0, ResultBudget.fitPage(seriesOf(named)));
        return new Listing(
                Map.of(
                        "tracked",
                        keys.size(),
                        "forgot",
                        forgot,
                        "forgotResults",
                        forgotResults,
                        "drawnAtFirst",
                        ResultBudget.DRAWN_AT_FIRST,
                        "columns",
                        columns.data(),
                        "list",
                        listed.stream().map(tracked -> cells(tracked, labels)).toList()),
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
