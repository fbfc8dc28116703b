package io.mullion.cli.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The results of one key. It keeps them all until it is told to thin them.
 *
 * <p>Thinning first drops the results that a later firing of their window has replaced. If that is not enough, it cuts
 * time into buckets, and keeps the lowest and the highest result of each aggregate in each bucket, so that no peak is
 * lost. Only buckets with a result take room, so a time that is centuries away costs no detail.
 */
final class ResultSeries {
    private final ToLongFunction<KeptResult> position;
    private final boolean laterReplaces;
    private List<KeptResult> results = new ArrayList<>();
    private long heapBytes;

    /** A bucket holds the positions that are equal after this shift. It is -1 until buckets are needed. */
    private int shift = -1;

    /**
     * @param position a result's place along the x axis of its chart
     * @param laterReplaces whether a result replaces an earlier one at the same position
     */
    ResultSeries(ToLongFunction<KeptResult> position, boolean laterReplaces) {
        this.position = position;
        this.laterReplaces = laterReplaces;
    }

    void add(KeptResult result) {
        results.add(result);
        heapBytes += result.heapBytes();
    }

    /** Returns the results that are left, in no particular order. */
    List<KeptResult> results() {
        return results;
    }

    long heapBytes() {
        return heapBytes;
    }

    /** Whether some windows have no result left. */
    boolean isThinned() {
        return shift >= 0;
    }

    /**
     * Leaves at most {@code limit + spared} results, or more if that is too few for the lowest and the highest result of
     * each aggregate.
     *
     * @param spared how many of the newest results stay out of the buckets, because their windows may fire again
     */
    void thin(int limit, int spared) {
        if (results.size() <= limit + spared && !isThinned()) {
            return;
        }
        results.sort(Comparator.comparingLong(position).thenComparingLong(result -> result.number));
        if (laterReplaces) {
            results = withoutReplaced();
        }
        if (results.size() > limit + spared || isThinned()) {
            int older = Math.max(0, results.size() - spared);
            List<KeptResult> thinned = extremesWithin(limit, results.subList(0, older));
            thinned.addAll(results.subList(older, results.size()));
            results = thinned;
        }
        heapBytes = results.stream().mapToLong(KeptResult::heapBytes).sum();
    }

    private List<KeptResult> withoutReplaced() {
        List<KeptResult> last = new ArrayList<>();
        for (int i = 0; i < results.size(); i++) {
            if (i + 1 == results.size() || positionAt(results, i) != positionAt(results, i + 1)) {
                last.add(results.get(i));
            }
        }
        return last;
    }

    /** Widens the buckets until their extremes fit. */
    private List<KeptResult> extremesWithin(int limit, List<KeptResult> sorted) {
        shift = Math.max(0, shift);
        List<KeptResult> kept = extremesOfBuckets(sorted);
        while (kept.size() > limit && shift < Long.SIZE - 1) {
            shift++;
            kept = extremesOfBuckets(kept);
        }
        // No shift merges the buckets on the two sides of zero.
        return kept.size() > limit ? new ArrayList<>(extremesOf(kept)) : kept;
    }

    private List<KeptResult> extremesOfBuckets(List<KeptResult> sorted) {
        List<KeptResult> kept = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= sorted.size(); to++) {
            if (to == sorted.size() || positionAt(sorted, to) >> shift != positionAt(sorted, from) >> shift) {
                kept.addAll(to - from == 1 ? sorted.subList(from, to) : extremesOf(sorted.subList(from, to)));
                from = to;
            }
        }
        return kept;
    }

    /** A bucket without any number keeps its last result. */
    private static List<KeptResult> extremesOf(List<KeptResult> bucket) {
        var chosen = new BitSet();
        for (int column = 0; column < bucket.get(0).columns(); column++) {
            int low = -1;
            int high = -1;
            for (int i = 0; i < bucket.size(); i++) {
                double value = bucket.get(i).value(column);
                if (Double.isFinite(value)) {
                    low = low < 0 || value < bucket.get(low).value(column) ? i : low;
                    high = high < 0 || value >= bucket.get(high).value(column) ? i : high;
                }
            }
            if (low >= 0) {
                chosen.set(low);
                chosen.set(high);
            }
        }
        if (chosen.isEmpty()) {
            chosen.set(bucket.size() - 1);
        }
        return chosen.stream().mapToObj(bucket::get).toList();
    }

    private long positionAt(List<KeptResult> list, int index) {
        return position.applyAsLong(list.get(index));
    }
}
