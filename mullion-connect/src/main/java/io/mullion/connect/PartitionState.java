package io.mullion.connect;

import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;

/** One partition's watermark generator, with what it has said and what it may ask. */
final class PartitionState<T> implements WatermarkOutput, WatermarkGeneratorSupplier.Context {
    final WatermarkGenerator<T> generator;
    private final WatermarkGeneratorSupplier.Context source;

    long watermark = Long.MIN_VALUE;

    /** Its watermark when the source was last caught up. */
    long noted = Long.MIN_VALUE;

    /** Whether it has given an element since then. */
    boolean active;

    /** For how long it is known to have had nothing. */
    long silentMillis;

    boolean idle;
    boolean ended;

    /** @param source has the job's clock, and the time for which all partitions have been silent */
    PartitionState(WatermarkStrategy<T> strategy, WatermarkGeneratorSupplier.Context source) {
        this.source = source;
        this.generator = strategy.createWatermarkGenerator(this);
    }

    void forgetSilence() {
        silentMillis = 0;
        idle = false;
    }

    @Override
    public long getCurrentProcessingTime() {
        return source.getCurrentProcessingTime();
    }

    @Override
    public long getInputActivityTime() {
        return source.getInputActivityTime();
    }

    /** No time before this is known to have been silence, so a timeout counts from here. */
    @Override
    public long getLiveSince() {
        return getCurrentProcessingTime() - silentMillis;
    }

    @Override
    public void emitWatermark(Watermark emitted) {
        watermark = Math.max(watermark, emitted.timestamp());
    }

    @Override
    public void markIdle() {
        idle = true;
    }

    @Override
    public void markActive() {
        idle = false;
    }
}
