package io.mullion.time;

import io.mullion.internal.util.Times;
import io.mullion.internal.util.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** As in Flink, the first tick of the clock without a new element starts a stopwatch, and a later one marks idle. */
final class Idleness<T> implements WatermarkGenerator<T> {
    private final WatermarkGenerator<T> watermarks;
    private final long timeout;
    private final WatermarkGeneratorSupplier.Context clock;
    private boolean sawElement;
    private long quietSince = Times.NONE;

    Idleness(WatermarkGenerator<T> watermarks, long timeout, WatermarkGeneratorSupplier.Context clock) {
        this.watermarks = watermarks;
        this.timeout = timeout;
        this.clock = clock;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        sawElement = true;
        watermarks.onEvent(event, eventTimestamp, output);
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
        watermarks.onPeriodicEmit(output);
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        out.writeBoolean(sawElement);
        out.writeLong(quietSince);
        Wire.writeBytes(Wire.bytesOf(watermarks::writeState), out);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        sawElement = in.readBoolean();
        quietSince = in.readLong();
        Wire.readIfAny(Wire.readBytes(in), watermarks::readState);
    }
}
