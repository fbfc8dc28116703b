package io.mullion.cli.explain;

import java.util.Arrays;

/** Counts rows by the least {@code --out-of-order} that each needs, exactly for each step of a ladder. */
final class Needs {
    private final long[] ladder;

    /** For each step, the rows for which it is the last that is too small. */
    private final long[] counts;

    private long most;

    /** @param ladder rising milliseconds, from 0 */
    Needs(long[] ladder) {
        this.ladder = ladder;
        this.counts = new long[ladder.length];
    }

    void add(long needed) {
        if (needed > 0) {
            int found = Arrays.binarySearch(ladder, needed - 1);
            counts[found >= 0 ? found : -found - 2]++;
            most = Math.max(most, needed);
        }
    }

    /** How many rows need more than this step. */
    long above(int step) {
        return Arrays.stream(counts, step, counts.length).sum();
    }

    long most() {
        return most;
    }
}
