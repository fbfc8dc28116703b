package io.mullion.rocksdb.internal;

import io.mullion.internal.collections.Alarm;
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
        Resident<S> find(Object key) throws IOException;
    }

    final TimeDomain domain;

    private final WakeQueue<Resident<S>> queue;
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
    void adopt(Resident<S> key) throws IOException {
        Alarm alarm = key.alarm(domain);
        if (alarm.time() != Algorithm.NEVER) {
            timers.add(alarm, key.key());
            nextOrder = Math.max(nextOrder, alarm.order() + 1);
        }
    }

    /** Makes sure that the key is woken at this time or earlier, unless that is never. */
    void request(Resident<S> key, long time) throws IOException {
        long current = key.alarm(domain).time();
        if (time != Algorithm.NEVER && (current == Algorithm.NEVER || time < current)) {
            cancel(key);
            key.setAlarm(domain, new Alarm(time, nextOrder++));
            queue.add(key, time);
        }
    }

    void cancel(Resident<S> key) throws IOException {
        if (queue.contains(key)) {
            queue.cancel(key);
        } else if (key.alarm(domain).time() != Algorithm.NEVER) {
            timers.remove(key.alarm(domain));
        }
        key.setAlarm(domain, Alarm.NONE);
    }

    /** Moves a key's alarm to the database, unless it is there. */
    void store(Resident<S> key) throws IOException {
        if (queue.contains(key)) {
            timers.add(key.alarm(domain), key.key());
            queue.cancel(key);
        }
    }

    /** Returns the key to wake next, if it is due by this time. It is then in the cache, and still has its alarm. */
    @Nullable
    Resident<S> peek(long limit) throws IOException {
        Resident<S> queued = queue.peek(limit);
        Alarm stored = timers.peek(limit);
        if (stored == null || (queued != null && StoredTimers.isBefore(queued.alarm(domain), stored))) {
            return queued;
        }
        Resident<S> key = finder.find(timers.firstKey());
        if (!key.alarm(domain).equals(stored)) {
            throw Store.unsuitable(key.key());
        }
        return key;
    }
}
