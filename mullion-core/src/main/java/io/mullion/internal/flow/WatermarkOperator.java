package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.util.BinaryIo;
import io.mullion.internal.util.Times;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.TimestampAssignerSupplier;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * Applies a {@link WatermarkStrategy}. Of the watermarks from upstream it passes on only the final one. In a live job
 * it does not become idle, whatever its generator says, while elements wait at an input that feeds it.
 */
final class WatermarkOperator<T> implements Receiver<T>, Operator, Stateful, WatermarkOutput {
    private final TimestampAssigner<T> timestamps;
    private final WatermarkGenerator<T> generator;
    private final Receiver<T> next;
    private final BadElements badElements;
    private final Batch<T> waiting = new Batch<>();
    final Port<T> out;
    final int[] inputs;
    private IntPredicate hasBacklog = input -> false;
    private long liveSince = Long.MIN_VALUE;
    private long listeningSince = Long.MIN_VALUE;
    private long activityTime;
    private long watermark = Long.MIN_VALUE;
    private long clock;
    private boolean idle;

    WatermarkOperator(WatermarkStrategy<T> strategy, Port<T> out, Receiver<T> next, BadElements badElements) {
        this.badElements = badElements;
        this.out = out;
        this.inputs = out.inputs;
        this.next = next;
        this.timestamps = strategy.createTimestampAssigner(new TimestampAssignerSupplier.Context() {});
        this.generator = strategy.createWatermarkGenerator(new WatermarkGeneratorSupplier.Context() {
            @Override
            public long getCurrentProcessingTime() {
                return clock;
            }

            @Override
            public long getInputActivityTime() {
                return activityTime;
            }

            @Override
            public long getLiveSince() {
                return liveSince;
            }
        });
    }

    /** Elements may have piled up at the source while no job ran, so a stream that was idle gets a new timeout. */
    void goLive(IntPredicate backlog, long now) {
        hasBacklog = backlog;
        liveSince = now;
        listenFrom(now);
        markActive();
    }

    /** Says that the time from the last tick until now was no silence, because the job could not listen. */
    void listenFrom(long now) {
        listeningSince = now;
    }

    void noticeBacklog() {
        if (idle && isAwaited()) {
            markActive();
        }
    }

    private boolean isAwaited() {
        for (int input : inputs) {
            if (hasBacklog.test(input)) {
                return true;
            }
        }
        return false;
    }

    long current() {
        return watermark;
    }

    boolean isIdle() {
        return idle;
    }

    boolean hasEnded() {
        return watermark == Long.MAX_VALUE;
    }

    @Override
    public void element(T element, long previous) throws Exception {
        long timestamp;
        try {
            timestamp = timestamps.extractTimestamp(element, previous);
        } catch (RuntimeException e) {
            badElements.setAside(element, e);
            return;
        }
        next.element(element, timestamp);
        generator.onEvent(element, timestamp, this);
        generator.onPeriodicEmit(this);
    }

    /** Takes elements without timestamps, and passes them on in batches. Those before a failure are still passed on. */
    void elements(List<? extends T> elements) throws Exception {
        try {
            for (int at = 0, size = elements.size(); at < size; ) {
                at = gather(elements, at, at + Math.min(size - at, Batch.CAPACITY));
                flush();
            }
        } finally {
            flush();
        }
    }

    /** Returns where it has stopped. It is apart from what takes the batch, so that its loop is compiled tightly. */
    private int gather(List<? extends T> elements, int from, int to) throws Exception {
        for (int i = from; i < to; i++) {
            T element = Objects.requireNonNull(elements.get(i), Flow.NULL_ELEMENT);
            long timestamp;
            try {
                timestamp = timestamps.extractTimestamp(element, Times.NONE);
            } catch (RuntimeException e) {
                flush();
                badElements.setAside(element, e);
                return i + 1;
            }
            waiting.add(element, timestamp);
            generator.onEvent(element, timestamp, this);
            generator.onPeriodicEmit(this);
        }
        return to;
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
        if (!isAwaited()) {
            activityTime += Math.max(0, now - Math.max(clock, listeningSince));
        }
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
        if (!isAwaited()) {
            setIdle(true);
        }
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
    public void startEmpty(long now) {
        clock = now;
    }

    @Override
    public void repeatWatermark() throws Exception {
        next.watermark(watermark);
        next.idle(idle);
    }

    @Override
    public void write(CheckpointOutput checkpoint) throws IOException {
        DataOutput data = checkpoint.data();
        data.writeLong(watermark);
        data.writeLong(clock);
        data.writeBoolean(idle);
        BinaryIo.writeBytes(BinaryIo.bytesOf(generator::writeState), data);
    }

    @Override
    public void read(CheckpointInput checkpoint) throws IOException {
        DataInput in = checkpoint.data();
        watermark = in.readLong();
        clock = in.readLong();
        idle = in.readBoolean();
        BinaryIo.readIfAny(BinaryIo.readBytes(in), generator::readState);
    }
}
