package io.mullion.table.value;

import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The largest of some times, apart from those that {@code --max-jump} does not trust. */
public final class TrustedTime implements WatermarkOutput {
    private final WatermarkGenerator<Long> generator;
    private long watermark = Long.MIN_VALUE;

    public TrustedTime(@Nullable Duration maxJump) {
        WatermarkStrategy<Long> strategy = WatermarkStrategy.forMonotonousTimestamps();
        generator = (maxJump == null ? strategy : strategy.withMaxJump(maxJump)).createWatermarkGenerator(() -> 0);
    }

    public void see(long time) {
        generator.onEvent(time, time, this);
    }

    /** Returns the millisecond before that time. */
    public long watermark() {
        return watermark;
    }

    @Override
    public void emitWatermark(Watermark raised) {
        watermark = Math.max(watermark, raised.timestamp());
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
