package io.mullion.time;

import io.mullion.internal.util.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The rule of {@link WatermarkStrategy#withIdleAdvance}. It is the output of the generator inside it, to learn the
 * watermark from which to run on.
 */
final class IdleAdvance<T> extends WrappingGenerator<T> implements WatermarkOutput {
    private static final int TAG = 'A';

    private final long timeout;
    private final WatermarkGeneratorSupplier.Context clock;

    @SuppressWarnings("NullAway.Init") // Set before each call inwards.
    private WatermarkOutput output;

    /** The highest watermark of the generator inside. */
    private long base = Times.NONE;

    /** The sum of the silences, each at least the timeout long, since {@code base} rose. */
    private long lead;

    /** How long no element has come, as of {@code lookedAt}; none if one has come since. */
    private long silence = Times.NONE;

    private long lookedAt;

    IdleAdvance(long timeout, WatermarkGeneratorSupplier.Context clock) {
        super(2);
        this.timeout = timeout;
        this.clock = clock;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        this.output = output;
        silence = Times.NONE;
        inner.onEvent(event, eventTimestamp, this);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        this.output = output;
        inner.onPeriodicEmit(this);
        long now = clock.getInputActivityTime();
        long passed = now - lookedAt;
        lookedAt = now;
        long counted = silence >= timeout ? silence : 0;
        silence = silence == Times.NONE ? 0 : Times.plus(silence, passed);
        if (silence >= timeout) {
            onSilence(silence, this);
            if (base != Times.NONE) {
                lead = Times.plus(lead, silence - counted);
                onRunOn(lead);
                // The greatest watermark would end the stream.
                output.emitWatermark(new Watermark(Math.min(Times.plus(base, lead), Long.MAX_VALUE - 1)));
            }
        }
    }

    @Override
    public void emitWatermark(Watermark watermark) {
        if (watermark.timestamp() > base) {
            base = watermark.timestamp();
            lead = 0;
            output.emitWatermark(watermark);
        }
    }

    @Override
    public void markIdle() {
        output.markIdle();
    }

    @Override
    public void markActive() {
        output.markActive();
    }

    @Override
    void writeOwn(DataOutput out) throws IOException {
        out.writeByte(TAG);
        out.writeLong(base);
        out.writeLong(lead);
        out.writeLong(silence);
    }

    @Override
    boolean readOwn(int first, DataInput in) throws IOException {
        if (first != TAG) {
            return false;
        }
        base = in.readLong();
        lead = in.readLong();
        silence = in.readLong();
        lookedAt = clock.getInputActivityTime();
        return true;
    }
}
