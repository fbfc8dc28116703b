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
        onTime(eventTimestamp, output);
    }

    void onTime(long eventTimestamp, WatermarkOutput output) {
        // Results of global windows have the greatest timestamp, which says nothing about time.
        if (eventTimestamp > largest && eventTimestamp != Long.MAX_VALUE) {
            largest = eventTimestamp;
            output.emitWatermark(new Watermark(Times.plus(largest, -bound - 1)));
        }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}

    /** Tells whether a time is more out of order than the bound allows. */
    boolean isBehind(long time, long newest) {
        return time < Times.plus(newest, -bound);
    }
}
