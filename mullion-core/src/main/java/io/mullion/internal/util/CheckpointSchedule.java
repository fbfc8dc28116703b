package io.mullion.internal.util;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * When a checkpoint is due. A job gets the interval between two of them, or as long as the last one took if that is
 * longer, so slow checkpoints take about half of its time at most.
 */
public final class CheckpointSchedule {
    /** The interval where none is given. */
    public static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(10);

    private final LongSupplier clock;
    private final long interval;
    private long began;
    private long since;
    private long pause;

    /** Takes a clock like {@link System#nanoTime}. */
    public CheckpointSchedule(Duration interval, LongSupplier nanos) {
        this(TimeUnit.NANOSECONDS.convert(interval), nanos);
    }

    /** Takes an interval in the unit of the clock. */
    public CheckpointSchedule(long interval, LongSupplier clock) {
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

    /** Notes that a checkpoint begins. */
    public void begin() {
        began = clock.getAsLong();
    }

    /** Notes that it has ended, and begins the next pause. */
    public void end() {
        since = clock.getAsLong();
        pause = Math.max(interval, since - began);
    }
}
