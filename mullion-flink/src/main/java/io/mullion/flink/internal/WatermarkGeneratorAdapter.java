package io.mullion.flink.internal;

import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import org.apache.flink.util.clock.RelativeClock;

/**
 * Runs Mullion's watermark generator as Flink's. What it says is passed on at Flink's interval, since there each
 * watermark goes to every subtask downstream. Flink keeps no state of a generator, so a restored one starts afresh.
 */
final class WatermarkGeneratorAdapter<T>
        implements org.apache.flink.api.common.eventtime.WatermarkGenerator<T>,
                WatermarkGeneratorSupplier.Context,
                WatermarkOutput {
    private final RelativeClock activity;
    private final WatermarkGenerator<T> generator;
    private long watermark = Long.MIN_VALUE;
    private long emitted = Long.MIN_VALUE;
    private boolean idle;
    private boolean markedIdle;
    private boolean sawElement = true;
    private long quietSince;

    WatermarkGeneratorAdapter(WatermarkGeneratorSupplier<T> supplier, RelativeClock activity) {
        this.activity = activity;
        this.generator = supplier.createWatermarkGenerator(this);
    }

    @Override
    public void onEvent(T event, long timestamp, org.apache.flink.api.common.eventtime.WatermarkOutput output) {
        sawElement = true;
        generator.onEvent(event, timestamp, this);
    }

    @Override
    public void onPeriodicEmit(org.apache.flink.api.common.eventtime.WatermarkOutput output) {
        if (sawElement) {
            sawElement = false;
            quietSince = getInputActivityTime();
        }
        generator.onPeriodicEmit(this);
        if (watermark > emitted) {
            emitted = watermark;
            markedIdle = false;
            output.emitWatermark(new org.apache.flink.api.common.eventtime.Watermark(watermark));
        }
        if (idle) {
            output.markIdle();
        } else if (markedIdle) {
            output.markActive();
        }
        markedIdle = idle;
    }

    @Override
    public long getCurrentProcessingTime() {
        return System.currentTimeMillis();
    }

    @Override
    public long getInputActivityTime() {
        return activity.relativeTimeMillis();
    }

    /** Moves with back pressure, which {@code withIdleness} then does not count either. */
    @Override
    public long getLiveSince() {
        return getCurrentProcessingTime() - (getInputActivityTime() - quietSince);
    }

    @Override
    public void emitWatermark(Watermark raised) {
        if (raised.timestamp() > watermark) {
            watermark = raised.timestamp();
            idle = false;
        }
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
