package io.mullion.flink.internal;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;

/**
 * Says how many keys may be dirty, so that writing them holds a barrier for about {@value #PAUSE_MILLIS} ms. A fixed limit
 * would cost a job with more busy keys a write for each element. But Flink starts its checkpoints no closer than their
 * interval, so the limit is high after a snapshot and comes down shortly before the next is due.
 */
final class DirtyKeyLimit {
    private static final int PAUSE_MILLIS = 8;

    // About so many small keys can be written in a millisecond.
    private static final int HEAP_KEYS_PER_MILLI = 1_250;
    private static final int DISK_KEYS_PER_MILLI = 250;

    // Barriers take more or less time on their way, so one may come this much early: a share of the interval, or more.
    private static final int EARLY_SHARE = 10;
    private static final long EARLY_MILLIS = 250;

    private final LongSupplier clock;
    private final int keysPerMilli;
    private final long quietMillis;
    private final int least;
    private long due;

    /** Takes the job's settings, and a clock in milliseconds. */
    DirtyKeyLimit(ReadableConfig job, KeyedStateAccess.Kind kind, LongSupplier clock) {
        long interval = millisOf(
                job.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL).orElse(Duration.ZERO));
        boolean limited = interval > 0 && kind != KeyedStateAccess.Kind.BATCH;
        long gap = Math.max(interval, millisOf(job.get(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS)));
        this.clock = clock;
        this.keysPerMilli = kind == KeyedStateAccess.Kind.HEAP ? HEAP_KEYS_PER_MILLI : DISK_KEYS_PER_MILLI;
        this.quietMillis = gap - Math.max(gap / EARLY_SHARE, EARLY_MILLIS);
        this.least = limited ? PAUSE_MILLIS * keysPerMilli : Integer.MAX_VALUE;
        restart();
    }

    /** Flink takes the longest interval for none. Capped, it cannot overflow a sum. */
    private static long millisOf(Duration time) {
        return Math.min(time.toMillis(), Long.MAX_VALUE >> 16);
    }

    /** Is told that a snapshot has been taken. */
    void restart() {
        due = clock.getAsLong() + quietMillis;
    }

    /** Returns how many keys may be dirty at any time. */
    int least() {
        return least;
    }

    /** Returns how many may be dirty now: those that half of the time until a barrier suffices to write. */
    long now() {
        return least + Math.max(0, due - clock.getAsLong()) / 2 * keysPerMilli;
    }
}
