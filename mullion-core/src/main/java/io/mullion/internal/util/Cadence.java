package io.mullion.internal.util;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * When a checkpoint is due. A job gets the interval between two of them, or as long as the last one took if that is
 * longer, so slow checkpoints take about half of its time at most.
 */
public final class Cadence {
    /** The interval where none is given. */
    public static final Duration USUAL = Duration.ofSeconds(10);

    /**
     * Takes a checkpoint.
     *
     * @param <E> what it may throw
     */
    public interface Checkpoint<E extends Exception> {
        /** Takes it. */
        void take() throws E;
    }

    private final LongSupplier clock;
    private final long interval;
    private long since;
    private long pause;

    /** Takes a clock like {@link System#nanoTime}. */
    public Cadence(Duration interval, LongSupplier nanos) {
        this(TimeUnit.NANOSECONDS.convert(interval), nanos);
    }

    /** Takes an interval in the unit of the clock. */
    public Cadence(long interval, LongSupplier clock) {
        this.clock = clock;
        this.interval = interval;
        this.since = clock.getAsLong();
        this.pause = interval;
    }

    /** Tells whether the pause is over, at this reading of the clock. */
    public boolean isDue(long now) {
        if (now - since < 0) {
            // A clock that steps back must not put off the next checkpoint.
            since = now;
        }
        return now - since >= pause;
    }

    /** Takes a checkpoint if one is due. */
    public <E extends Exception> void runIfDue(Checkpoint<E> checkpoint) throws E {
        if (isDue(clock.getAsLong())) {
            run(checkpoint);
        }
    }

    /** Takes a checkpoint now, and begins the next pause. */
    public <E extends Exception> void run(Checkpoint<E> checkpoint) throws E {
        long start = clock.getAsLong();
        checkpoint.take();
        since = clock.getAsLong();
        pause = Math.max(interval, since - start);
    }
}
