package io.mullion.conformance.rereading;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.seam.KeyDriver;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyView;
import io.mullion.internal.util.BinaryIo;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Reads a key's state from bytes before every call to the algorithm, and writes it after.
 *
 * <p>Invariant: between calls there is no live state of any key. A key's bytes leave when the algorithm calls it empty.
 *
 * <p>It also holds the algorithm to its word: that {@code add} tells when a key needs attention.
 *
 * <p>Cost: the size of the key's state, for each call.
 */
final class RereadingHost<T, S extends KeyState> implements Host<S, S>, JobHost<T> {
    private final Algorithm<T, S> algorithm;
    private final KeyDriver<T, S, S> driver;
    private final LogStore<T> logs;
    private final Map<Object, byte[]> keys = new HashMap<>();
    private final Map<TimeDomain, Alarms> alarms =
            Map.of(TimeDomain.EVENT, new Alarms(), TimeDomain.PROCESSING, new Alarms());

    RereadingHost(Algorithm<T, S> algorithm, LogStore<T> logs) {
        this.algorithm = algorithm;
        this.driver = new KeyDriver<>(algorithm, this);
        this.logs = logs;
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        driver.add(key, element, timestamp);
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        for (Alarms.Entry due = alarms(domain).poll(time);
                due != null;
                due = alarms(domain).poll(time)) {
            driver.wake(find(due.key()), domain, due.time());
        }
    }

    @Override
    public S find(Object key) throws IOException {
        byte[] bytes = keys.get(key);
        logs.beginCall();
        S state = bytes == null ? algorithm.newKey() : Bytes.read(bytes, in -> algorithm.read(in, logs));
        state.bind(key);
        return state;
    }

    @Override
    public S beginChange(S state) {
        return state;
    }

    @Override
    public long alarmTime(S state, TimeDomain domain) {
        return alarms(domain).timeOf(state.key());
    }

    @Override
    public void setAlarm(S state, TimeDomain domain, long time) {
        alarms(domain).add(state.key(), time);
    }

    @Override
    public void cancelAlarm(S state, TimeDomain domain) {
        alarms(domain).cancel(state.key());
    }

    @Override
    public void keep(S state) throws IOException {
        if (algorithm.isEmpty(state) || wantsEarlierWake(state)) {
            throw new IllegalStateException("add returned false, but key " + state.key() + " is empty or due earlier.");
        }
        keys.put(state.key(), BinaryIo.bytesOf(out -> algorithm.write(state, out, logs)));
        logs.endCall();
    }

    @Override
    public void drop(S state) {
        keys.remove(state.key());
        logs.endCall();
    }

    private boolean wantsEarlierWake(S state) {
        return alarms.keySet().stream()
                .anyMatch(
                        domain -> KeyDriver.needsNewAlarm(algorithm.nextWake(state, domain), alarmTime(state, domain)));
    }

    private Alarms alarms(TimeDomain domain) {
        return Objects.requireNonNull(alarms.get(domain));
    }

    @Override
    public long liveKeys() {
        return keys.size();
    }

    @Override
    public void forEachKey(Consumer<KeyView<T, ?>> action) {
        keys.keySet().forEach(key -> forKey(key, action));
    }

    @Override
    public void forKey(Object key, Consumer<KeyView<T, ?>> action) {
        try {
            if (keys.containsKey(key)) {
                action.accept(new KeyView<>(algorithm, find(key)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {}
}
