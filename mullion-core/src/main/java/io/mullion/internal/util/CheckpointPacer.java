package io.mullion.internal.util;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * Shares a job's thread with a checkpoint that is under way, and gives that a thread for its files. A step of the
 * checkpoint lasts as long as the job has had since the last, up to {@value #LONGEST_NANOS} ns. After a very long call it
 * lasts a small part of that call, so that the checkpoint of a slow job ends too.
 */
public final class CheckpointPacer {
    /** How long a job may wait for input while a checkpoint is under way. */
    public static final Duration WAIT = Duration.ofMillis(1);

    private static final long SHORTEST_NANOS = 500_000;
    private static final long LONGEST_NANOS = 3_000_000;
    private static final int LEAST_SHARE = 16;

    /** Its one thread is there only while it has work, so nothing needs to close it. */
    private final Executor disk =
            new ThreadPoolExecutor(0, 1, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "mullion-checkpoint");
                thread.setDaemon(true);
                return thread;
            });

    private final LongSupplier nanos;
    private long since;

    /** Takes a clock like {@link System#nanoTime}. */
    public CheckpointPacer(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** Notes that a checkpoint begins, and returns what is to write its files. */
    public Executor begin() {
        since = nanos.getAsLong();
        return disk;
    }

    /** Gives the checkpoint its share of the time, if that is worth a step, and tells whether it said that it is done. */
    public boolean step(Predicate<Duration> checkpoint) {
        long had = nanos.getAsLong() - since;
        if (had < SHORTEST_NANOS) {
            return false;
        }
        boolean done = checkpoint.test(Duration.ofNanos(Math.max(Math.min(had, LONGEST_NANOS), had / LEAST_SHARE)));
        since = nanos.getAsLong();
        return done;
    }
}
