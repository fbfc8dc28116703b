package io.mullion.flink.internal;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.util.FlinkRuntimeException;

/** Presents Mullion's watermark strategy as Flink's. */
public final class WatermarkStrategyAdapter<T> implements WatermarkStrategy<T> {
    private static final long serialVersionUID = 1;

    private final io.mullion.time.WatermarkStrategy<T> strategy;

    /** Wraps a strategy. */
    public WatermarkStrategyAdapter(io.mullion.time.WatermarkStrategy<T> strategy) {
        this.strategy = strategy;
    }

    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        var timestamps = strategy.createTimestampAssigner(new io.mullion.time.TimestampAssignerSupplier.Context() {});
        return (element, previous) -> {
            try {
                return timestamps.extractTimestamp(element, previous);
            } catch (Exception e) {
                throw e instanceof RuntimeException unchecked ? unchecked : new FlinkRuntimeException(e);
            }
        };
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        return new WatermarkGeneratorAdapter<>(strategy, context.getInputActivityClock());
    }
}
