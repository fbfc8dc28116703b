package io.mullion.cli.explain;

import java.util.Arrays;

/** Counts rows by the least {@code --out-of-order} that each needs, exactly for each of a few candidate values. */
final class DelayHistogram {
    private final long[] candidates;

    /** For each candidate, the number of rows for which it is the largest candidate that is too small. */
    private final long[] counts;

    private long most;

    /** @param candidates rising milliseconds, from 0 */
    DelayHistogram(long[] candidates) {
        this.candidates = candidates;
        this.counts = new long[candidates.length];
    }

    void add(long needed) {
        if (needed > 0) {
            int found = Arrays.binarySearch(candidates, needed - 1);
            counts[found >= 0 ? found : -found - 2]++;
            most = Math.max(most, needed);
        }
    }

    /** Returns how many rows need more than the candidate with this index. */
    long above(int step) {
        return Arrays.stream(counts, step, counts.length).sum();
    }

    long most() {
        return most;
    }
}
