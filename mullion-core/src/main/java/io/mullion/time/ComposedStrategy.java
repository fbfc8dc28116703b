package io.mullion.time;

/** Takes timestamps from one supplier and watermarks from another. */
record ComposedStrategy<T>(TimestampAssignerSupplier<T> timestamps, WatermarkGeneratorSupplier<T> watermarks)
        implements WatermarkStrategy<T> {
    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return timestamps.createTimestampAssigner(context);
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        return watermarks.createWatermarkGenerator(context);
    }
}
