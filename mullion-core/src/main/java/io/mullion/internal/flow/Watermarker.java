package io.mullion.internal.flow;

import java.util.List;
import io.mullion.internal.seam.Failure;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.TimestampAssignerSupplier;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;

/** Applies a {@link WatermarkStrategy}. Of the watermarks from upstream it passes on only the final one. */
final class Watermarker<T> implements Receiver<T>, Operator, WatermarkOutput {
    private final TimestampAssigner<T> timestamps;
    private final WatermarkGenerator<T> generator;
    private final Receiver<T> next;
    private long watermark = Long.MIN_VALUE;
    private long clock;
    private boolean idle;

    Watermarker(WatermarkStrategy<T> strategy, Receiver<T> next) {
        this.next = next;
        this.timestamps = strategy.createTimestampAssigner(new TimestampAssignerSupplier.Context() {});
        this.generator = strategy.createWatermarkGenerator(() -> clock);
    }

    @Override
    public void element(T element, long previous) throws Exception {
        long timestamp = timestamps.extractTimestamp(element, previous);
        next.element(element, timestamp);
        generator.onEvent(element, timestamp, this);
        generator.onPeriodicEmit(this);
    }

    @Override
    public void expect(List<? extends T> elements, int from, int to) {
        next.expect(elements, from, to);
    }

    @Override
    public void tick(long now) {
        clock = now;
        generator.onPeriodicEmit(this);
    }

    @Override
    public void watermark(long upstream) {
        if (upstream == Long.MAX_VALUE) {
            raise(upstream);
        }
    }

    @Override
    public void idle(boolean upstream) {}

    @Override
    public void emitWatermark(Watermark emitted) {
        raise(emitted.timestamp());
    }

    /** Raises the watermark, unless it is that high already. */
    void raise(long time) {
        if (time > watermark) {
            watermark = time;
            markActive();
            try {
                next.watermark(time);
            } catch (Exception e) {
                throw Failure.of(e, null, null);
            }
        }
    }

    @Override
    public void markIdle() {
        setIdle(true);
    }

    @Override
    public void markActive() {
        setIdle(false);
    }

    private void setIdle(boolean now) {
        if (idle != now) {
            idle = now;
            try {
                next.idle(now);
            } catch (Exception e) {
                throw Failure.of(e, null, null);
            }
        }
    }
}
