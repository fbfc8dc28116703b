package io.mullion.connect;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A source in a run: it moves the source's batches into the job, and measures its silence. */
final class ConnectedSource<T> extends Connector {
    static final String KIND = "source";

    /** Of a longer time between two looks, most may have been a pause of the whole process, producers included. */
    private static final long LONGEST_SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A source that has said nothing for this long has been cut off, and so may its producers have been. */
    private static final long OUTAGE_NANOS = TimeUnit.SECONDS.toNanos(2);

    final Input<T> input;

    private final Source<T> source;
    private final PartitionWatermarks<T> watermarks;
    private final PolledBatch<T> batch = new PolledBatch<>();
    private Source.Status status = Source.Status.MORE;
    private boolean inputEnded;
    private long clock;
    private long caughtUpAt;
    private long unheardNanos;

    ConnectedSource(String name, Source<T> source, WatermarkStrategy<T> strategy, Pipeline pipeline) {
        super(KIND, name);
        this.source = source;
        this.watermarks = new PartitionWatermarks<>(strategy);
        this.input = pipeline.input(
                name, WatermarkStrategy.forGenerator(watermarks::inJob).withTimestampAssigner(context -> {
                    TimestampAssigner<T> own = strategy.createTimestampAssigner(context);
                    return (element, none) -> own.extractTimestamp(element, batch.nextTimestamp());
                }));
    }

    @Override
    void onOpen(ConnectorContext context, StoredPositions stored) throws Exception {
        watermarks.restore(stored, name);
        inputEnded = stored.hasEnded(name);
        status = inputEnded ? Source.Status.END : Source.Status.MORE;
        source.open(context);
        caughtUpAt = System.nanoTime();
    }

    /** Tells whether the source gave anything. */
    boolean poll(Job job, Duration wait, boolean once) {
        long began = System.nanoTime();
        status = Objects.requireNonNull(call(() -> source.poll(batch, wait)), "A source's poll returned null.");
        boolean gave = !batch.isEmpty();
        watchForOutage(began, gave);
        if (System.currentTimeMillis() > clock) {
            clock = System.currentTimeMillis();
            job.advanceClock(clock);
        }
        boolean partitionEnded = batch.drainTo(job, input, watermarks);
        if (isCaughtUp()) {
            watermarks.caughtUp(takeSilence());
        }
        if (isCaughtUp() || (hasEnded() ? once : partitionEnded)) {
            // The watermarks speak to the job from within its tick.
            job.advanceClock(clock);
        }
        if (once && !gave && isCaughtUp()) {
            status = Source.Status.END;
        }
        return gave;
    }

    private void watchForOutage(long began, boolean gave) {
        if (gave || status != Source.Status.MORE) {
            if (unheardNanos > OUTAGE_NANOS) {
                watermarks.forgetSilence();
            }
            unheardNanos = 0;
        } else {
            unheardNanos += System.nanoTime() - began;
        }
    }

    /** Returns the milliseconds since the source was last caught up. */
    private long takeSilence() {
        long now = System.nanoTime();
        long nanos = Math.min(now - caughtUpAt, LONGEST_SILENCE_NANOS);
        caughtUpAt = now - nanos % 1_000_000;
        return nanos / 1_000_000;
    }

    boolean isCaughtUp() {
        return status == Source.Status.CAUGHT_UP;
    }

    boolean hasEnded() {
        return status == Source.Status.END;
    }

    /** Gives the input its last watermark. */
    void endInput(Job job) {
        if (!inputEnded) {
            inputEnded = true;
            job.advanceWatermark(input, Long.MAX_VALUE);
        }
    }

    Map<String, String> position() {
        return Map.copyOf(call(source::position));
    }

    @Override
    Map<String, String> prepare(StoredPositions checkpoint) {
        Map<String, String> position = position();
        checkpoint.put(KIND, name, position);
        run(() -> watermarks.save(checkpoint, name));
        if (inputEnded) {
            checkpoint.putEnded(name);
        }
        return position;
    }

    @Override
    void commit(Map<String, String> position) {
        run(() -> source.commit(position));
    }

    @Override
    void onClose() throws Exception {
        source.close();
    }
}
