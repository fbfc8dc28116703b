package io.mullion.internal.algorithm;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Closes and forgets a key that has gone quiet, and, where unfinished windows are flushed, any key at the end of the
 * input. A global window ends with its key. Other windows end by themselves, and a quiet key waits for that.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key in the inner algorithm
 */
public final class ExpiryAndFlush<T, S extends KeyState> extends AlgorithmWrapper<T, S, ExpiryAndFlush.Key<S>> {
    private final Progress progress;
    private final KeyPolicy policy;
    private final boolean global;

    /** Wraps an algorithm. {@code global} tells whether that runs the global window. */
    public ExpiryAndFlush(Algorithm<T, S> inner, Progress progress, KeyPolicy policy, boolean global) {
        super(inner);
        this.progress = progress;
        this.policy = policy;
        this.global = global;
    }

    /**
     * A key with the last millisecond before it expires.
     *
     * @param <S> the inner state
     */
    public static final class Key<S extends KeyState> extends AlgorithmWrapper.Key<S> {
        private long last = NEVER;

        private Key(S state) {
            super(state);
        }
    }

    @Override
    protected Key<S> wrap(S state) {
        return new Key<>(state);
    }

    @Override
    public boolean add(Key<S> key, T element, long timestamp) throws Exception {
        if (policy.expires()) {
            if (timestamp == Long.MAX_VALUE && policy.expiryTime() == TimeDomain.EVENT) {
                throw Times.outOfRange(timestamp);
            }
            // A key that sends old elements is not quiet.
            long time = policy.expiryTime() == TimeDomain.PROCESSING
                    ? progress.clock
                    : Math.max(Times.required(timestamp), Times.plus(progress.watermark, 1));
            if (global && key.last != NEVER && time > key.last) {
                close(key);
            }
            key.last = Math.max(key.last, Times.plus(time, policy.expiry() - 1));
        }
        boolean first = isEmpty(key);
        return inner.add(key.bound(), element, timestamp) || first;
    }

    @Override
    protected long ownWake(Key<S> key, TimeDomain domain) {
        if (isEmpty(key)) {
            return NEVER;
        }
        if (key.last != NEVER
                && policy.expires()
                && domain == policy.expiryTime()
                && (global || !(waits(key, TimeDomain.EVENT) || waits(key, TimeDomain.PROCESSING)))) {
            return key.last;
        }
        return policy.flush() && domain == TimeDomain.EVENT ? Long.MAX_VALUE : NEVER;
    }

    @Override
    protected void wakeOwn(Key<S> key, long time) throws Exception {
        close(key);
    }

    @Override
    public void close(Key<S> key) throws Exception {
        super.close(key);
        key.state = inner.newKey();
        key.last = NEVER;
    }

    @Override
    public void list(Key<S> key, WindowListing listing) {
        super.list(key, listing);
        if (global && key.last != NEVER && policy.expires()) {
            boolean eventTime = policy.expiryTime() == TimeDomain.EVENT;
            listing.addToEach("its key expires "
                    + Phrases.at(eventTime, key.last, eventTime ? progress.watermark : progress.clock, listing.zone));
        }
    }

    @Override
    public void write(Key<S> key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        out.writeLong(key.last);
    }

    @Override
    public Key<S> read(DataInput in, Storage<T> storage) throws IOException {
        Key<S> key = super.read(in, storage);
        key.last = in.readLong();
        return key;
    }
}
