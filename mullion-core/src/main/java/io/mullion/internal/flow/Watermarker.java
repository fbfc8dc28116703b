package io.mullion.internal.flow;

import io.mullion.internal.seam.Batch;
import io.mullion.internal.seam.CheckpointInput;
import io.mullion.internal.seam.CheckpointOutput;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.util.Times;
import io.mullion.internal.util.Wire;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.TimestampAssignerSupplier;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Applies a {@link WatermarkStrategy}. Of the watermarks from upstream it passes on only the final one. */
final class Watermarker<T> implements Receiver<T>, Operator, Stateful, WatermarkOutput {
    private final TimestampAssigner<T> timestamps;
    private final WatermarkGenerator<T> generator;
    private final Receiver<T> next;
    private final Batch<T> waiting = new Batch<>();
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

    /** Takes elements without timestamps, and passes them on in batches. Those before a failure are still passed on. */
    void elements(List<? extends T> elements) throws Exception {
        try {
            for (int i = 0, size = elements.size(); i < size; i++) {
                T element = Objects.requireNonNull(elements.get(i), Flow.NULL_ELEMENT);
                long timestamp = timestamps.extractTimestamp(element, Times.NONE);
                boolean room = waiting.add(element, timestamp);
                generator.onEvent(element, timestamp, this);
                generator.onPeriodicEmit(this);
                if (!room) {
                    flush();
                }
            }
        } finally {
            flush();
        }
    }

    private void flush() throws Exception {
        if (waiting.size() > 0) {
            try {
                next.batch(waiting);
            } finally {
                waiting.clear();
            }
        }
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
                if (!waiting.tryToMark(time)) {
                    flush();
                    next.watermark(time);
                }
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
                flush();
                next.idle(now);
            } catch (Exception e) {
                throw Failure.of(e, null, null);
            }
        }
    }

    @Override
    public void write(CheckpointOutput checkpoint) throws IOException {
        DataOutput out = checkpoint.data();
        out.writeLong(watermark);
        out.writeLong(clock);
        out.writeBoolean(idle);
        Wire.writeBytes(Wire.bytesOf(generator::writeState), out);
    }

    @Override
    public void read(CheckpointInput checkpoint) throws IOException {
        DataInput in = checkpoint.data();
        watermark = in.readLong();
        clock = in.readLong();
        idle = in.readBoolean();
        Wire.readIfAny(Wire.readBytes(in), generator::readState);
    }
}
