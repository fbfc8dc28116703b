package io.mullion.flink.internal;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Log;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Runs an algorithm on Flink's current key. Flink finds the key and wakes it: each has at most one timer of each kind
 * of time, however many windows it has.
 */
final class FlinkHost<T, S extends KeyState> {
    private final Algorithm<T, S> algorithm;
    private final KeyedStateAccess<T> keyed;
    private final KeyCache<T, S> cache;
    private final Logs<T> logs;

    /** Gives out the logs of whichever key is being handled. */
    static final class Logs<T> implements Supplier<Log<T>> {
        private final KeyedStateAccess<T> keyed;
        private long next;

        Logs(KeyedStateAccess<T> keyed) {
            this.keyed = keyed;
        }

        @Override
        public Log<T> get() {
            return new ListLog<>(keyed, next++);
        }
    }

    FlinkHost(
            Algorithm<T, S> algorithm,
            Logs<T> logs,
            VersionedSerializers serializers,
            OperatorSpec<T, ?, ?, ?, ?> spec) {
        this.algorithm = algorithm;
        this.logs = logs;
        this.keyed = logs.keyed;
        this.cache = new KeyCache<>(
                keyed, new KeyBytes<>(algorithm, keyed, serializers, spec.elementType()), spec.cacheBytes());
    }

    /**
     * Adds an element.
     *
     * @param overdue the key is first woken for the clock's times before this. Flink's own timer may still be on its way
     */
    void add(Object current, T element, long timestamp, long overdue) throws Exception {
        LiveKey<S> key = begin(current);
        boolean woken = key.clockAlarm != Algorithm.NEVER && key.clockAlarm < overdue;
        if (woken) {
            cancel(key, TimeDomain.PROCESSING);
            wakeThrough(key, TimeDomain.PROCESSING, overdue - 1);
        }
        boolean unsettled = algorithm.add(key.state, element, timestamp);
        end(key, unsettled || woken);
    }

    /** Handles the key's timer, and then at once all its further wake-ups through a time. */
    void wake(Object current, TimeDomain domain, long time, long through) throws Exception {
        LiveKey<S> key = begin(current);
        key.setAlarm(domain, Algorithm.NEVER);
        algorithm.wake(key.state, domain, time);
        wakeThrough(key, domain, through);
        end(key, true);
    }

    private void wakeThrough(LiveKey<S> key, TimeDomain domain, long limit) throws Exception {
        for (long time;
                limit != Algorithm.NEVER
                        && (time = algorithm.nextWake(key.state, domain)) != Algorithm.NEVER
                        && time <= limit; ) {
            algorithm.wake(key.state, domain, time);
        }
    }

    private LiveKey<S> begin(Object current) throws IOException {
        LiveKey<S> key = cache.get(current);
        logs.next = key.logs;
        return key;
    }

    private void end(LiveKey<S> key, boolean unsettled) throws IOException {
        key.logs = logs.next;
        if (unsettled && algorithm.isEmpty(key.state)) {
            cancel(key, TimeDomain.EVENT);
            cancel(key, TimeDomain.PROCESSING);
            cache.remove(key);
            return;
        }
        if (unsettled) {
            request(key, TimeDomain.EVENT);
            request(key, TimeDomain.PROCESSING);
        }
        cache.changed(key);
    }

    /** An earlier timer stays, since an early wake-up is harmless and moving a timer is dear. */
    private void request(LiveKey<S> key, TimeDomain domain) {
        long time = algorithm.nextWake(key.state, domain);
        if (time != Algorithm.NEVER && (key.alarm(domain) == Algorithm.NEVER || time < key.alarm(domain))) {
            cancel(key, domain);
            key.setAlarm(domain, time);
            keyed.setTimer(domain, time);
        }
    }

    private void cancel(LiveKey<S> key, TimeDomain domain) {
        if (key.alarm(domain) != Algorithm.NEVER) {
            keyed.deleteTimer(domain, key.alarm(domain));
            key.setAlarm(domain, Algorithm.NEVER);
        }
    }

    void flush() throws IOException {
        cache.flush();
    }
}
