package io.mullion.internal.heap;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyTable;
import io.mullion.internal.seam.TimeDomain;
import io.mullion.internal.seam.WakeQueue;

/** Finds keys in a hash table, and wakes them from one queue for each kind of time. A key leaves when it is empty. */
final class HeapHost<T, S extends KeyState> implements Host<T> {
    /** About as many keys as the processor's nearer caches hold. */
    private static final int CACHED_KEYS = 8192;

    private final Algorithm<T, S> algorithm;
    private final KeyTable<S> keys = new KeyTable<>();
    private final WakeQueue<S> eventQueue = new WakeQueue<>(TimeDomain.EVENT);
    private final WakeQueue<S> clockQueue = new WakeQueue<>(TimeDomain.PROCESSING);
    private final WakeQueue.Waker<S> onWatermark = (key, time) -> wake(key, TimeDomain.EVENT, time);
    private final WakeQueue.Waker<S> onClock = (key, time) -> wake(key, TimeDomain.PROCESSING, time);

    HeapHost(Algorithm<T, S> algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        S state = keys.find(key);
        if (state == null) {
            state = create(key);
        }
        if (algorithm.add(state, element, timestamp)) {
            settle(state);
        }
    }

    private S create(Object key) {
        if (key.getClass().isArray()) {
            throw new IllegalArgumentException(
                    "The key is an array, and equal arrays are not equal keys. Use a List, a String or a record.");
        }
        S state = algorithm.newKey();
        state.bind(key);
        keys.add(state);
        return state;
    }

    @Override
    public boolean wantsExpectedKeys() {
        return keys.size() > CACHED_KEYS;
    }

    @Override
    public void expect(Object[] expected, int count) {
        keys.prefetch(expected, count);
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        if (domain == TimeDomain.EVENT) {
            eventQueue.drain(time, onWatermark);
        } else {
            clockQueue.drain(time, onClock);
        }
    }

    private void wake(S key, TimeDomain domain, long time) throws Exception {
        algorithm.wake(key, domain, time);
        settle(key);
    }

    private void settle(S key) {
        if (algorithm.isEmpty(key)) {
            eventQueue.cancel(key);
            clockQueue.cancel(key);
            keys.remove(key);
            return;
        }
        long time = algorithm.nextWake(key, TimeDomain.EVENT);
        if (time != Algorithm.NEVER) {
            eventQueue.request(key, time);
        }
        time = algorithm.nextWake(key, TimeDomain.PROCESSING);
        if (time != Algorithm.NEVER) {
            clockQueue.request(key, time);
        }
    }

    @Override
    public long liveKeys() {
        return keys.size();
    }

    @Override
    public long unreported() {
        long[] sum = {0};
        keys.forEach(key -> sum[0] += algorithm.unreported(key));
        return sum[0];
    }

    @Override
    public void close() {}
}
