package io.mullion.cli.run;

/**
 * Judges whether garbage collection has all but stopped a run. That takes a streak of spans, each a second or more and
 * nearly all pauses. The streak must be long both in time and in collections, so neither a burst of short pauses nor one
 * long pause of a large heap is enough.
 */
final class CollectionOverhead {
    private static final long SPAN_MILLIS = 1000;
    private static final double EXCESSIVE_SHARE = 0.9;
    private static final long STREAK_MILLIS = 3000;
    private static final long STREAK_COLLECTIONS = 5;

    private boolean started;
    private long spanStart;
    private long pausedBeforeSpan;
    private long streakStart;
    private long collectionsBeforeStreak;

    /** Forgets the streak so far. */
    void reset() {
        started = false;
    }

    /** Takes a clock's time and the collectors' totals. Allocates nothing. */
    boolean isExcessive(long millis, long collections, long pausedMillis) {
        long span = millis - spanStart;
        if (started && span < SPAN_MILLIS) {
            return false;
        }
        if (!started || pausedMillis - pausedBeforeSpan < EXCESSIVE_SHARE * span) {
            streakStart = millis;
            collectionsBeforeStreak = collections;
        }
        started = true;
        spanStart = millis;
        pausedBeforeSpan = pausedMillis;
        return millis - streakStart >= STREAK_MILLIS && collections - collectionsBeforeStreak >= STREAK_COLLECTIONS;
    }
}
