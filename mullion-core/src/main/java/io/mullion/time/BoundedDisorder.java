package io.mullion.time;

import io.mullion.internal.util.Times;

/** Keeps the watermark a fixed bound, and one millisecond, behind the largest timestamp. */
final class BoundedDisorder<T> implements WatermarkGenerator<T> {
    private final long bound;
    private long largest = Long.MIN_VALUE;

    BoundedDisorder(long bound) {
        this.bound = bound;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        if (eventTimestamp > largest) {
            largest = eventTimestamp;
            output.emitWatermark(new Watermark(Times.plus(largest, -bound - 1)));
        }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
}
