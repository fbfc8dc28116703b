package io.mullion.flink.internal;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;

/**
 * Says how many keys may be dirty, which means changed in the cache but not yet written to Flink's state. A
 * checkpoint's barrier waits while all dirty keys are written, and the limit keeps that wait near {@value
 * #PAUSE_MILLIS} ms.
 *
 * <p>With a fixed limit, a job that has more busy keys would pay one write for each element. But Flink starts its
 * checkpoints at least one interval apart. So the limit is high just after a snapshot, and falls as the next checkpoint
 * comes near.
 */
final class DirtyKeyLimit {
    private static final int PAUSE_MILLIS = 8;

    // About this many small keys can be written in a millisecond.
    private static final int HEAP_KEYS_PER_MILLI = 1_250;
    private static final int DISK_KEYS_PER_MILLI = 250;

    // Barriers do not all travel equally fast. One may come early by a tenth of the interval, or by 250 ms if that is
    // more.
    private static final int EARLY_DIVISOR = 10;
    private static final long EARLY_MILLIS = 250;

    private final LongSupplier clock;
    private final int keysPerMilli;
    private final long millisWithoutBarrier;
    private final int lowest;
    private long earliestBarrier;

    /** Takes the job's settings, and a clock in milliseconds. */
    DirtyKeyLimit(ReadableConfig job, KeyedStateAccess.Kind kind, LongSupplier clock) {
        long interval = millisOf(
                job.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL).orElse(Duration.ZERO));
        boolean limited = interval > 0 && kind != KeyedStateAccess.Kind.BATCH;
        long gap = Math.max(interval, millisOf(job.get(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS)));
        this.clock = clock;
        this.keysPerMilli = kind == KeyedStateAccess.Kind.HEAP ? HEAP_KEYS_PER_MILLI : DISK_KEYS_PER_MILLI;
        this.millisWithoutBarrier = gap - Math.max(gap / EARLY_DIVISOR, EARLY_MILLIS);
        this.lowest = limited ? PAUSE_MILLIS * keysPerMilli : Integer.MAX_VALUE;
        onSnapshot();
    }

    /** Flink uses the longest possible interval to mean no checkpoints. The cap keeps sums with it from overflowing. */
    private static long millisOf(Duration time) {
        return Math.min(time.toMillis(), Long.MAX_VALUE >> 16);
    }

    /** Starts the wait for the next checkpoint. */
    void onSnapshot() {
        earliestBarrier = clock.getAsLong() + millisWithoutBarrier;
    }

    /** Returns the limit that holds while a checkpoint is near. The current limit is never lower. */
    int lowest() {
        return lowest;
    }

    /** Returns the lowest limit, plus as many keys as can be written in half of the time until the next barrier. */
    long current() {
        return lowest + Math.max(0, earliestBarrier - clock.getAsLong()) / 2 * keysPerMilli;
    }
}
