package io.mullion;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The counts of a job. All but the first are sums over its window definitions.
 *
 * @param elements the elements pushed
 * @param results the results that windows emitted
 * @param lateElements the elements that came after all their windows had expired, whether or not a side output took them.
 *     Those that missed only some are among the {@link Job#metrics}
 * @param unassignedElements the elements that were not late but had no window, as when the slide exceeds the size
 * @param unfinishedElements the elements that no firing of their earliest window included, because it was purged or
 *     expired first, or was still open when the job finished
 * @param liveKeys the keys that have state
 */
public record JobStats(
        long elements,
        long results,
        long lateElements,
        long unassignedElements,
        long unfinishedElements,
        long liveKeys) {
    /** A record's own would load dozens of classes in the middle of a job, when it first asks whether it has changed. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobStats stats && Arrays.equals(counts(), stats.counts());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(counts());
    }

    private long[] counts() {
        return new long[] {elements, results, lateElements, unassignedElements, unfinishedElements, liveKeys};
    }
}
