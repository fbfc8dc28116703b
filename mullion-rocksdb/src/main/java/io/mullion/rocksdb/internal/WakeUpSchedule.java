package io.mullion.rocksdb.internal;

import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.collections.WakeQueue;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The wake-ups of all keys in one kind of time. They leave in order of time, and then in the order in which they were
 * asked for, wherever they are kept.
 *
 * <p>Invariant: a key's alarm is in the queue from when it is asked for until the key is written, and then among the
 * stored timers. So a key that stays in the cache never touches the database to be woken.
 */
final class WakeUpSchedule<S extends KeyState> {
    /** Finds a key in the cache, or brings it in. */
    interface Finder<S extends KeyState> {
        CachedKey<S> find(Object key) throws IOException;
    }

    private final TimeDomain domain;
    private final WakeQueue<CachedKey<S>> queue;
    private final StoredTimers timers;
    private final Finder<S> finder;
    private long nextOrder;

    WakeUpSchedule(TimeDomain domain, Store<?, S> store, Finder<S> finder) {
        this.domain = domain;
        this.queue = new WakeQueue<>(domain);
        this.timers = new StoredTimers(domain, store.database, store.keys);
        this.finder = finder;
    }

    long nextOrder() {
        return nextOrder;
    }

    /** Takes over the timers of a database that has come from a checkpoint. */
    void resume(long order) {
        nextOrder = order;
        timers.rewind();
    }

    /** Stores the alarm that a key had on another host. */
    void adopt(CachedKey<S> key) throws IOException {
        Alarm alarm = key.alarm(domain);
        if (alarm.time() != Algorithm.NEVER) {
            timers.add(alarm, key.key());
            nextOrder = Math.max(nextOrder, alarm.order() + 1);
        }
    }

    /** Sets the alarm of a key that has none. */
    void add(CachedKey<S> key, long time) {
        key.setAlarm(domain, time, nextOrder++);
        queue.add(key, time);
    }

    /** Takes away the alarm of a key that has one, wherever it is kept. */
    void cancel(CachedKey<S> key) throws IOException {
        if (queue.contains(key)) {
            queue.cancel(key);
        } else {
            timers.remove(key.alarm(domain));
        }
        key.setAlarm(domain, Algorithm.NEVER);
    }

    /** Moves a key's alarm to the database, unless it is there. */
    void store(CachedKey<S> key) throws IOException {
        if (queue.contains(key)) {
            timers.add(key.alarm(domain), key.key());
            queue.cancel(key);
        }
    }

    /** Returns the key to wake next, if it is due by this time. It is then in the cache, and still has its alarm. */
    @Nullable
    CachedKey<S> peek(long limit) throws IOException {
        CachedKey<S> queued = queue.peek(limit);
        Alarm stored = timers.peek(limit);
        if (stored == null || (queued != null && StoredTimers.isBefore(queued.alarm(domain), stored))) {
            return queued;
        }
        CachedKey<S> key = finder.find(timers.firstKey());
        if (!key.alarm(domain).equals(stored)) {
            throw Store.unsuitable(key.key());
        }
        return key;
    }
}
