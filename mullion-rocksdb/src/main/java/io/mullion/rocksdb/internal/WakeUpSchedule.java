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
 * stored timers. So a key that stays in the cache never touches the database to be woken. A timer's copy of a record
 * equals the stored record, so a key that has left the cache is mostly woken with no read but the scan of the timers.
 */
final class WakeUpSchedule<S extends KeyState> {
    /** Finds a key in the cache, or brings it in. It reads the key's record unless it is given a copy. */
    interface Finder<S extends KeyState> {
        CachedKey<S> find(Object key, byte @Nullable [] record) throws IOException;
    }

    private final TimeDomain domain;
    private final WakeQueue<CachedKey<S>> queue;
    private final StoredTimers timers;
    private final Finder<S> finder;
    private long nextOrder;

    WakeUpSchedule(TimeDomain domain, StoredKeys<?, S> store, Finder<S> finder) {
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

    /** Tells whether a key has an alarm that is not in the database. */
    boolean isQueued(CachedKey<S> key) {
        return queue.contains(key);
    }

    /**
     * Brings the timer of a key up to date, after its record has been written. A timer that is stored is written again
     * only to replace its copy of the record, so a busy key pays for that once.
     */
    void store(CachedKey<S> key, byte @Nullable [] record) throws IOException {
        if (queue.contains(key) || (key.copiedToTimers && key.alarmTime(domain) != Algorithm.NEVER)) {
            if (record == null) {
                timers.add(key.alarm(domain), key.key());
            } else {
                timers.put(key.alarm(domain), record);
            }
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
        CachedKey<S> key = timers.findFirst(finder);
        if (!key.alarm(domain).equals(stored)) {
            throw StoredKeys.unsuitable(key.key());
        }
        return key;
    }
}
