package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * Joins streams. Its watermark is the least of those of the active streams that have caught up with it. When no stream
 * is active, the union is idle, at the greatest of their watermarks. It passes on the final watermark only when all
 * streams have ended, since an idle one may still have windows to fire.
 */
final class Union<T> implements Stateful {
    private final Receiver<T> next;
    private final long[] watermarks;
    private final boolean[] idle;
    private boolean unionIdle;
    private long watermark = Long.MIN_VALUE;

    /** After a restore the streams may be others, so it waits until each has repeated its watermark. */
    private boolean restoring;

    Union(int streams, Receiver<T> next) {
        this.next = next;
        this.watermarks = new long[streams];
        this.idle = new boolean[streams];
        Arrays.fill(watermarks, Long.MIN_VALUE);
    }

    Receiver<T> side(int index) {
        return new Receiver<>() {
            @Override
            public void element(T element, long timestamp) throws Exception {
                next.element(element, timestamp);
            }

            @Override
            public void watermark(long time) throws Exception {
                watermarks[index] = time;
                update();
            }

            @Override
            public void idle(boolean now) throws Exception {
                idle[index] = now;
                update();
            }
        };
    }

    private void update() throws Exception {
        if (restoring) {
            return;
        }
        long leastCaughtUp = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean anyOpen = false;
        boolean anyActive = false;
        for (int i = 0; i < watermarks.length; i++) {
            if (watermarks[i] != Long.MAX_VALUE) {
                anyOpen = true;
                anyActive |= !idle[i];
                greatest = Math.max(greatest, watermarks[i]);
                if (!idle[i] && watermarks[i] >= watermark) {
                    leastCaughtUp = Math.min(leastCaughtUp, watermarks[i]);
                }
            }
        }
        if (anyOpen && !anyActive) {
            raise(greatest);
            setIdle(true);
        } else {
            setIdle(false);
            if (!anyOpen || leastCaughtUp != Long.MAX_VALUE) {
                raise(leastCaughtUp);
            }
        }
    }

    private void raise(long time) throws Exception {
        if (time > watermark) {
            watermark = time;
            next.watermark(time);
        }
    }

    private void setIdle(boolean now) throws Exception {
        if (now != unionIdle) {
            unionIdle = now;
            next.idle(now);
        }
    }

    @Override
    public void startEmpty(long clock) {
        restoring = true;
    }

    @Override
    public void repeatWatermark() throws Exception {
        restoring = false;
        update();
        next.watermark(watermark);
        next.idle(unionIdle);
    }

    @Override
    public void write(CheckpointOutput checkpoint) throws IOException {
        DataOutput out = checkpoint.data();
        out.writeLong(watermark);
        out.writeBoolean(unionIdle);
        for (int i = 0; i < watermarks.length; i++) {
            out.writeLong(watermarks[i]);
            out.writeBoolean(idle[i]);
        }
    }

    @Override
    public void read(CheckpointInput checkpoint) throws IOException {
        DataInput in = checkpoint.data();
        restoring = true;
        watermark = in.readLong();
        unionIdle = in.readBoolean();
        for (int i = 0; i < watermarks.length; i++) {
            watermarks[i] = in.readLong();
            idle[i] = in.readBoolean();
        }
    }
}
