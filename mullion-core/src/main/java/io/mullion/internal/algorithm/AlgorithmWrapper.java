package io.mullion.internal.algorithm;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * An algorithm that adds wake-ups of its own to any other.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key in the inner algorithm
 * @param <O> the state of a key in this one
 */
public abstract class AlgorithmWrapper<T, S extends KeyState, O extends AlgorithmWrapper.Key<S>>
        implements Algorithm<T, O> {
    /** The wrapped algorithm. */
    public final Algorithm<T, S> inner;

    /** For subclasses. */
    protected AlgorithmWrapper(Algorithm<T, S> inner) {
        this.inner = inner;
    }

    /**
     * A key's state around that of the inner algorithm.
     *
     * @param <S> the inner state
     */
    public static class Key<S extends KeyState> extends KeyState {
        S state;

        /** For subclasses. */
        protected Key(S state) {
            this.state = state;
        }

        /** Returns the inner state. Hosts bind only the outer one. */
        public final S bound() {
            state.bind(key());
            return state;
        }

        /** Returns the inner state as it is, for a call in which the key may not be known. */
        protected final S unbound() {
            return state;
        }

        /** Returns the state inside all wrappers, which is the one that holds the window function's. */
        public final KeyState innermost() {
            S bound = bound();
            return bound instanceof Key<?> wrapper ? wrapper.innermost() : bound;
        }
    }

    /** Returns a key's state around an inner one. */
    protected abstract O wrap(S state);

    /** Returns when the key next wants waking for this algorithm's sake, or {@link #NEVER}. */
    protected abstract long ownWake(O key, TimeDomain domain);

    /** Does what {@link #ownWake} asked for, after the inner algorithm has had its turn. */
    protected abstract void wakeOwn(O key, long time) throws Exception;

    /** Tells whether the inner algorithm waits for a time. */
    protected final boolean waits(O key, TimeDomain domain) {
        return inner.nextWake(key.state, domain) != NEVER;
    }

    @Override
    public final O newKey() {
        return wrap(inner.newKey());
    }

    @Override
    public final void wake(O key, TimeDomain domain, long time) throws Exception {
        if (waits(key, domain)) {
            inner.wake(key.bound(), domain, time);
        }
        long own = ownWake(key, domain);
        if (own != NEVER && own <= time) {
            wakeOwn(key, time);
        }
    }

    @Override
    public final long nextWake(O key, TimeDomain domain) {
        long own = ownWake(key, domain);
        long other = inner.nextWake(key.state, domain);
        return own == NEVER ? other : other == NEVER ? own : Math.min(own, other);
    }

    @Override
    public void close(O key) throws Exception {
        inner.close(key.bound());
    }

    @Override
    public boolean isEmpty(O key) {
        return inner.isEmpty(key.state);
    }

    @Override
    public final long unreported(O key) {
        return inner.unreported(key.state);
    }

    @Override
    public void list(O key, WindowListing listing) {
        inner.list(key.bound(), listing);
    }

    @Override
    public void preview(O key, Preview preview) {
        inner.preview(key.bound(), preview);
    }

    @Override
    public void write(O key, DataOutput out, Storage<T> storage) throws IOException {
        inner.write(key.state, out, storage);
    }

    @Override
    public O read(DataInput in, Storage<T> storage) throws IOException {
        return wrap(inner.read(in, storage));
    }
}
