package io.mullion.cli.resume;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * When a checkpoint is due. The run gets the interval between two of them, or as long as the last one took if that is
 * longer, so slow checkpoints take about half of its time at most.
 */
public final class Cadence {
    private final LongSupplier nanos;
    private final long interval;
    private long since;
    private long pause;

    /** @param nanos a clock like {@link System#nanoTime} */
    public Cadence(Duration interval, LongSupplier nanos) {
        this.nanos = nanos;
        this.interval = TimeUnit.NANOSECONDS.convert(interval);
        this.since = nanos.getAsLong();
        this.pause = this.interval;
    }

    /** Runs the checkpoint if it is due. */
    public void runIfDue(Runnable checkpoint) {
        long start = nanos.getAsLong();
        if (start - since >= pause) {
            checkpoint.run();
            since = nanos.getAsLong();
            pause = Math.max(interval, since - start);
        }
    }
}
