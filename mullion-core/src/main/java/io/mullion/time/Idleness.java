package io.mullion.time;

import io.mullion.internal.util.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** As in Flink, the first tick of the clock without a new element starts a stopwatch, and a later one marks idle. */
final class Idleness<T> extends WrappingGenerator<T> {
    private final long timeout;
    private final WatermarkGeneratorSupplier.Context clock;
    private boolean sawElement;
    private long quietSince = Times.NONE;

    Idleness(long timeout, WatermarkGeneratorSupplier.Context clock) {
        super(1);
        this.timeout = timeout;
        this.clock = clock;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        sawElement = true;
        inner.onEvent(event, eventTimestamp, output);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        long now = clock.getCurrentProcessingTime();
        if (sawElement) {
            sawElement = false;
            quietSince = Times.NONE;
        } else if (quietSince == Times.NONE) {
            quietSince = now;
        } else if (now > Times.plus(Math.max(quietSince, clock.getLiveSince()), timeout)) {
            output.markIdle();
            return;
        }
        inner.onPeriodicEmit(output);
    }

    @Override
    void writeOwn(DataOutput out) throws IOException {
        out.writeBoolean(sawElement);
        out.writeLong(quietSince);
    }

    @Override
    boolean readOwn(int first, DataInput in) throws IOException {
        sawElement = first == 1;
        quietSince = in.readLong();
        return first == 0 || first == 1;
    }
}
