package io.mullion.internal.seam;

import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Runs an algorithm on the keys of a host: it finds a key, calls the algorithm, and then reschedules the key, or drops it
 * if it is empty. Every element and every wake-up reaches the algorithm through here.
 *
 * <p>Invariant: between calls no key is empty, and each has an alarm no later than the wake-up that it wants.
 *
 * <p>Cost: a few calls to the host for each call to the algorithm, and no allocation.
 *
 * @param <T> the type of the elements
 * @param <E> the host's entry for a key
 * @param <S> the state of a key
 */
public final class KeyDriver<T, E, S extends KeyState> {
    private final Algorithm<T, S> algorithm;
    private final Host<E, S> host;

    /** Joins an algorithm to a host, and calls neither yet. */
    public KeyDriver(Algorithm<T, S> algorithm, Host<E, S> host) {
        this.algorithm = algorithm;
        this.host = host;
    }

    /**
     * Tells whether a key's alarm must be set anew for the wake-up that it wants. Either time may be {@link
     * Algorithm#NEVER}. An earlier alarm stays, since an early wake-up is harmless and moving an alarm is dear.
     */
    public static boolean needsNewAlarm(long wanted, long alarm) {
        return wanted != Algorithm.NEVER && (alarm == Algorithm.NEVER || wanted < alarm);
    }

    /** Adds an element to its key. */
    public void add(Object key, T element, long timestamp) throws Exception {
        addTo(host.find(key), element, timestamp);
    }

    /** Adds an element to a key that the host has already found. */
    public void addTo(E entry, T element, long timestamp) throws Exception {
        S state = host.beginChange(entry);
        if (algorithm.add(state, element, timestamp)) {
            reschedule(entry, state);
        } else {
            host.keep(entry);
        }
    }

    /**
     * Adds elements as {@link Algorithm#addWhileQuiet} does, and returns the index of the first that it has not added. The
     * host hears nothing of these changes, so it must have made these keys ready, and have nothing to do afterwards.
     */
    public int addWhileQuiet(@Nullable KeyEntry[] states, Batch<? extends T> batch, int from, int to) {
        return algorithm.addWhileQuiet(states, batch, from, to);
    }

    /**
     * Adds an element for a host whose alarms may ring late. If the key's alarm on the clock lies before {@code now}, the
     * key first gets all its wake-ups before then.
     */
    public void catchUpAndAdd(Object key, long now, T element, long timestamp) throws Exception {
        E entry = host.find(key);
        long alarm = host.alarmTime(entry, TimeDomain.PROCESSING);
        if (alarm == Algorithm.NEVER || alarm >= now) {
            addTo(entry, element, timestamp);
            return;
        }
        S state = host.beginChange(entry);
        host.cancelAlarm(entry, TimeDomain.PROCESSING);
        catchUp(state, TimeDomain.PROCESSING, now - 1);
        algorithm.add(state, element, timestamp);
        reschedule(entry, state);
    }

    /** Wakes a key at the time of its alarm, which the host has taken away. */
    public void wake(E entry, TimeDomain domain, long time) throws Exception {
        S state = host.beginChange(entry);
        algorithm.wake(state, domain, time);
        reschedule(entry, state);
    }

    /**
     * Wakes a key at the time of its alarm, which the host has taken away, and then at once for each further wake-up that
     * it wants in that kind of time. It is for a host that will ring no alarm that is set now.
     */
    public void wakeToTheEnd(E entry, TimeDomain domain, long time) throws Exception {
        S state = host.beginChange(entry);
        algorithm.wake(state, domain, time);
        catchUp(state, domain, Long.MAX_VALUE);
        reschedule(entry, state);
    }

    private void catchUp(S state, TimeDomain domain, long limit) throws Exception {
        for (long time = algorithm.nextWake(state, domain);
                time != Algorithm.NEVER && time <= limit;
                time = algorithm.nextWake(state, domain)) {
            algorithm.wake(state, domain, time);
        }
    }

    private void reschedule(E entry, S state) throws IOException {
        if (algorithm.isEmpty(state)) {
            cancelAlarm(entry, TimeDomain.EVENT);
            cancelAlarm(entry, TimeDomain.PROCESSING);
            host.drop(entry);
        } else {
            requestAlarm(entry, TimeDomain.EVENT, algorithm.nextWake(state, TimeDomain.EVENT));
            requestAlarm(entry, TimeDomain.PROCESSING, algorithm.nextWake(state, TimeDomain.PROCESSING));
            host.keep(entry);
        }
    }

    private void requestAlarm(E entry, TimeDomain domain, long wanted) throws IOException {
        if (needsNewAlarm(wanted, host.alarmTime(entry, domain))) {
            cancelAlarm(entry, domain);
            host.setAlarm(entry, domain, wanted);
        }
    }

    private void cancelAlarm(E entry, TimeDomain domain) throws IOException {
        if (host.alarmTime(entry, domain) != Algorithm.NEVER) {
            host.cancelAlarm(entry, domain);
        }
    }
}
