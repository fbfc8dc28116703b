package io.mullion.cli.report;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongFunction;

/**
 * Thins the results of the keys until they fit into the heap's share or into the page's.
 *
 * <p>The keys that the page draws at first may take half of the room, or more if the other keys leave it. Within each
 * of the two groups the longest series are thinned first, so a key with few results keeps them all. Thinning
 * never takes a key's extremes. If those alone are too many, the last keys have no room.
 */
final class ResultBudget {
    /** How many keys the page draws until the reader chooses others. */
    static final int DRAWN_AT_FIRST = 6;

    /** More keys than these are kept only while no result has to be thinned for them. */
    static final int MAX_THINNED_KEYS = 1000;

    static final long HEAP_BYTES = 20_000_000;
    private static final long PAGE_BYTES = 900_000;
    private static final int PAGE_BYTES_PER_KEY = 30;
    private static final int MAX_PER_KEY = 6000;
    private static final int MIN_PER_KEY = 2;

    private ResultBudget() {}

    /**
     * Frees much of the heap's share, so that this is seldom needed. The busiest key comes first in the list.
     *
     * @return how many of the series have room
     */
    static int fitHeap(List<ResultSeries> all) {
        fit(all, HEAP_BYTES / 2, ResultBudget::heapBytes, (series, limit) -> series.thin(limit, limit));
        return fitting(all, HEAP_BYTES * 3 / 4, ResultBudget::heapBytes);
    }

    /** Returns how many of the series, counted from the busiest key's, are to share the page. */
    static int candidatesForPage(List<ResultSeries> all) {
        return Math.max(Math.min(all.size(), MAX_THINNED_KEYS), fitting(all, PAGE_BYTES, ResultBudget::pageBytes));
    }

    /** Returns how many of the series, counted from the busiest key's, have room in the page. */
    static int fitPage(List<ResultSeries> all) {
        all.forEach(series -> series.thin(MAX_PER_KEY, 0));
        fit(all, PAGE_BYTES, ResultBudget::pageBytes, (series, limit) -> series.thin(limit, 0));
        return fitting(all, PAGE_BYTES, ResultBudget::pageBytes);
    }

    private static int fitting(List<ResultSeries> all, long room, ToLongFunction<List<ResultSeries>> bytes) {
        int fitting = all.size();
        while (bytes.applyAsLong(all.subList(0, fitting)) > room) {
            fitting = fitting * 19 / 20;
        }
        return fitting;
    }

    private static void fit(
            List<ResultSeries> all,
            long room,
            ToLongFunction<List<ResultSeries>> bytes,
            ObjIntConsumer<ResultSeries> thin) {
        if (bytes.applyAsLong(all) > room) {
            List<ResultSeries> first = all.subList(0, Math.min(DRAWN_AT_FIRST, all.size()));
            List<ResultSeries> others = all.subList(first.size(), all.size());
            fitGroup(first, Math.max(room / 2, room - bytes.applyAsLong(others)), bytes, thin);
            fitGroup(others, room - bytes.applyAsLong(first), bytes, thin);
        }
    }

    private static void fitGroup(
            List<ResultSeries> group,
            long room,
            ToLongFunction<List<ResultSeries>> bytes,
            ObjIntConsumer<ResultSeries> thin) {
        int longest =
                group.stream().mapToInt(series -> series.results().size()).max().orElse(0);
        int limit = Math.min(longest, MAX_PER_KEY);
        for (; limit >= MIN_PER_KEY && bytes.applyAsLong(group) > room; limit = limit * 3 / 4) {
            for (ResultSeries series : group) {
                thin.accept(series, limit);
            }
        }
    }

    static long heapBytes(List<ResultSeries> some) {
        return some.stream().mapToLong(ResultSeries::heapBytes).sum();
    }

    private static long pageBytes(List<ResultSeries> some) {
        List<KeptResult> results =
                some.stream().flatMap(series -> series.results().stream()).toList();
        return (long) PAGE_BYTES_PER_KEY * some.size()
                + results.stream().mapToLong(KeptResult::pageBytes).sum()
                + results.stream()
                        .map(result -> result.firing)
                        .distinct()
                        .mapToLong(ReportedFiring::pageBytes)
                        .sum();
    }
}
