package io.mullion.time;

import io.mullion.internal.util.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule of {@link WatermarkStrategy#withMaxJump}.
 *
 * <p>Invariant: {@code held} has the stream's newest elements but for stragglers, fewer than three, in the order in which they came, and
 * none of them is trusted. A checkpoint holds only their timestamps.
 */
final class MaxJump<T> extends WrappingGenerator<T> {
    private static final int TAG = 'J';
    private static final int WITNESSES = 3;

    private final long jump;
    private final JumpListener<? super T> listener;
    private final WatermarkGeneratorSupplier.Context clock;
    private final List<Held<T>> held = new ArrayList<>();

    /** The largest trusted timestamp. */
    private long largest = Times.NONE;

    /** The largest trusted timestamp or, if that is later, the time to which silence has run on. */
    private long trusted = Times.NONE;

    MaxJump(long jump, JumpListener<? super T> listener, WatermarkGeneratorSupplier.Context clock) {
        super(0);
        this.jump = jump;
        this.listener = listener;
        this.clock = clock;
    }

    private record Held<T>(@Nullable T element, long time) {}

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        if (eventTimestamp == Times.NONE || eventTimestamp == Long.MAX_VALUE) {
            // Neither says anything about time.
            inner.onEvent(event, eventTimestamp, output);
        } else if (isNear(eventTimestamp)) {
            // A source that lags behind the watermark would otherwise keep a real gap unconfirmed for ever.
            if (!(inner instanceof BoundedDisorder<T> bounded && bounded.isBehind(eventTimestamp, largest))) {
                held.clear();
            }
            trust(eventTimestamp);
            inner.onEvent(event, eventTimestamp, output);
        } else {
            Held<T> ahead = new Held<>(event, eventTimestamp);
            held.add(ahead);
            if (trusted != Times.NONE) {
                report(ahead);
            }
            if (held.size() == WITNESSES) {
                trustHeld(event, output);
            }
        }
    }

    private boolean isNear(long time) {
        return trusted != Times.NONE && time <= Times.plus(trusted, jump);
    }

    private void trust(long time) {
        largest = Math.max(largest, time);
        trusted = Math.max(trusted, time);
    }

    private void report(Held<T> ahead) {
        listener.onJump(ahead.element, ahead.time, trusted);
    }

    /** Trusts the least of the held, and those that are then near. {@code standIn} replaces elements lost to a restore. */
    private void trustHeld(@Nullable T standIn, WatermarkOutput output) {
        boolean atStart = trusted == Times.NONE;
        long[] times = new long[held.size()];
        for (int i = 0; i < times.length; i++) {
            times[i] = held.get(i).time;
        }
        Arrays.sort(times);
        for (int i = 0; i < times.length && (i == 0 || isNear(times[i])); i++) {
            trust(times[i]);
        }
        int done = 0;
        for (int i = 0; i < times.length; i++) {
            Held<T> one = held.get(i);
            if (one.time <= largest) {
                done = i + 1;
                passOn(one.element != null ? one.element : standIn, one.time, output);
            } else if (atStart) {
                report(one);
            }
        }
        held.subList(0, done).clear();
    }

    private void passOn(@Nullable T element, long time, WatermarkOutput output) {
        if (element != null) {
            inner.onEvent(element, time, output);
        } else if (inner instanceof BoundedDisorder<T> bounded) {
            bounded.onTime(time, output);
        }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        inner.onPeriodicEmit(output);
    }

    /** A stream that falls silent before its third element must still end its windows, but not on one element's word. */
    @Override
    void onSilence(long silence, WatermarkOutput output) {
        if (trusted == Times.NONE && (held.size() > 1 || (held.size() == 1 && agreesWithClock(silence)))) {
            trustHeld(null, output);
        }
    }

    private boolean agreesWithClock(long silence) {
        long came = clock.getCurrentProcessingTime() - silence;
        long time = held.get(0).time;
        return time >= Times.plus(came, -jump) && time <= Times.plus(came, jump);
    }

    @Override
    void onRunOn(long lead) {
        if (largest != Times.NONE) {
            trusted = Math.max(trusted, Times.plus(largest, lead));
        }
    }

    @Override
    void writeOwn(DataOutput out) throws IOException {
        out.writeByte(TAG);
        out.writeLong(largest);
        out.writeLong(trusted);
        out.writeInt(held.size());
        for (Held<T> one : held) {
            out.writeLong(one.time);
        }
    }

    @Override
    boolean readOwn(int first, DataInput in) throws IOException {
        if (first != TAG) {
            return false;
        }
        largest = in.readLong();
        trusted = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            held.add(new Held<>(null, in.readLong()));
        }
        return true;
    }
}
