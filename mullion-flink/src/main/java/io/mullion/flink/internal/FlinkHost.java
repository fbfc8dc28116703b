package io.mullion.flink.internal;

import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.KeyDriver;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Log;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Keeps keys in Flink's keyed state, with Flink's timers as their alarms. Each call is about Flink's current key, which
 * has at most one timer in each kind of time, however many windows it has.
 */
final class FlinkHost<T, S extends KeyState> implements Host<CachedKey<S>, S> {
    private final KeyDriver<T, CachedKey<S>, S> driver;
    private final KeyedStateAccess<T> keyed;
    private final KeyCache<T, S> cache;
    private final Logs<T> logs;

    /** Gives out the logs of whichever key is being changed. */
    static final class Logs<T> implements Supplier<Log<T>> {
        private final KeyedStateAccess<T> keyed;
        private long next;

        Logs(KeyedStateAccess<T> keyed) {
            this.keyed = keyed;
        }

        @Override
        public Log<T> get() {
            return new ListStateLog<>(keyed, next++);
        }
    }

    FlinkHost(
            Algorithm<T, S> algorithm,
            Logs<T> logs,
            VersionedSerializers serializers,
            OperatorSpec<T, ?, ?, ?, ?> spec) {
        this.logs = logs;
        this.keyed = logs.keyed;
        this.cache = new KeyCache<>(
                keyed, new KeyBytes<>(algorithm, keyed, serializers, spec.elementType()), spec.cacheBytes());
        this.driver = new KeyDriver<>(algorithm, this);
    }

    /**
     * Adds an element.
     *
     * @param overdue the key is first woken for the clock's times before this. Flink's own timer may still be on its way
     */
    void add(Object current, T element, long timestamp, long overdue) throws Exception {
        driver.catchUpAndAdd(current, overdue, element, timestamp);
    }

    /**
     * Handles a timer that Flink has fired.
     *
     * @param keyHasEnded whether Flink would ignore a further timer, so that the key gets all its wake-ups now
     */
    void onTimer(Object current, TimeDomain domain, long time, boolean keyHasEnded) throws Exception {
        CachedKey<S> key = find(current);
        key.setAlarm(domain, Algorithm.NEVER);
        if (keyHasEnded) {
            driver.wakeToTheEnd(key, domain, time);
        } else {
            driver.wake(key, domain, time);
        }
    }

    /** Brings Flink's keyed state up to date. */
    void flush() throws IOException {
        cache.flush();
    }

    @Override
    public CachedKey<S> find(Object current) throws IOException {
        return cache.get(current);
    }

    @Override
    public S beginChange(CachedKey<S> key) {
        logs.next = key.nextLogId;
        return key.state;
    }

    @Override
    public long alarmTime(CachedKey<S> key, TimeDomain domain) {
        return key.alarmTime(domain);
    }

    @Override
    public void setAlarm(CachedKey<S> key, TimeDomain domain, long time) {
        key.setAlarm(domain, time);
        keyed.setTimer(domain, time);
    }

    @Override
    public void cancelAlarm(CachedKey<S> key, TimeDomain domain) {
        keyed.deleteTimer(domain, key.alarmTime(domain));
        key.setAlarm(domain, Algorithm.NEVER);
    }

    @Override
    public void keep(CachedKey<S> key) throws IOException {
        key.nextLogId = logs.next;
        cache.changed(key);
    }

    @Override
    public void drop(CachedKey<S> key) {
        cache.remove(key);
    }
}
