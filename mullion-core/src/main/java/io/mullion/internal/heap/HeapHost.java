package io.mullion.internal.heap;

import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.collections.KeyTable;
import io.mullion.internal.collections.WakeQueue;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.KeyDriver;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyView;
import io.mullion.internal.seam.Log;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds keys in a hash table, and wakes them from one queue for each kind of time. A key's state is its own entry. */
final class HeapHost<T, S extends KeyState> implements Host<S, S>, DurableHost<T> {
    private final Algorithm<T, S> algorithm;
    private final KeyDriver<T, S, S> driver;
    private final KeyTable<S> keys = new KeyTable<>();
    private final WakeQueue<S> eventQueue = new WakeQueue<>(TimeDomain.EVENT);
    private final WakeQueue<S> clockQueue = new WakeQueue<>(TimeDomain.PROCESSING);
    private final WakeQueue.Waker<S> onWatermark = new DomainWaker(TimeDomain.EVENT);
    private final WakeQueue.Waker<S> onClock = new DomainWaker(TimeDomain.PROCESSING);

    /** The states that the keys of the current batch had when it began. */
    private final @Nullable KeyEntry[] expected = new KeyEntry[Batch.CAPACITY];

    private final @Nullable HeapArchive<T, S> archive;

    private final @Nullable ElementCountingHost<S> counting;

    /** The checkpoint that has yet to write some of the keys. */
    private @Nullable HeapSnapshot<S> snapshot;

    private HeapHost(
            HostSpec<T> spec, Algorithm<T, S> algorithm, Supplier<Log<T>> logs, CountedLog.@Nullable Total buffered) {
        this.algorithm = algorithm;
        this.counting = buffered == null ? null : new ElementCountingHost<>(this, algorithm, buffered);
        this.driver = new KeyDriver<>(algorithm, counting == null ? this : counting);
        this.archive = spec.codecs() == null
                ? null
                : new HeapArchive<>(new KeyRecords<>(spec, algorithm, logs), keys, eventQueue, clockQueue);
    }

    static <T> HeapHost<T, ?> open(HostSpec<T> spec, Supplier<Log<T>> logs) {
        return new HeapHost<>(spec, spec.algorithm().apply(logs), logs, null);
    }

    /** Opens a host whose buffered elements are part of a total. */
    static <T> HeapHost<T, ?> openCounting(HostSpec<T> spec, CountedLog.Total buffered) {
        Supplier<Log<T>> logs = () -> new CountedLog<>(buffered);
        return new HeapHost<>(spec, spec.algorithm().apply(logs), logs, buffered);
    }

    @Override
    public S find(Object key) {
        S state = keys.find(key);
        return state != null ? state : create(key);
    }

    private S create(Object key) {
        KeyTable.requireFindable(key);
        S state = algorithm.newKey();
        state.bind(key);
        keys.add(state);
        return state;
    }

    @Override
    public S beginChange(S state) {
        if (snapshot != null) {
            snapshot.beforeChange(state);
        }
        return state;
    }

    private WakeQueue<S> queue(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? eventQueue : clockQueue;
    }

    @Override
    public long alarmTime(S state, TimeDomain domain) {
        return queue(domain).timeOf(state);
    }

    @Override
    public void setAlarm(S state, TimeDomain domain, long time) {
        queue(domain).add(state, time);
    }

    @Override
    public void cancelAlarm(S state, TimeDomain domain) {
        queue(domain).cancel(state);
    }

    @Override
    public void keep(S state) {}

    @Override
    public void drop(S state) {
        keys.remove(state);
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        driver.add(key, element, timestamp);
    }

    @Override
    @SuppressWarnings("unchecked") // The states come from the table.
    public void expect(Object[] coming, int count) {
        keys.findAll(coming, count, expected);
        if (snapshot != null) {
            // The tight loop will change them without a word.
            for (int i = 0; i < count; i++) {
                if (expected[i] != null) {
                    snapshot.beforeChange((S) expected[i]);
                }
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The states come from the table.
    public void addExpected(Object[] coming, Batch<? extends T> batch, int from, int to) {

        for (int i = from; (i = driver.addWhileQuiet(expected, batch, i, to)) < to; i++) {
            S state = (S) expected[i];
            try {
                // An earlier element may have created the key, and a watermark may have removed it.
                driver.addTo(
                        state != null && state.isBound() ? state : find(coming[i]),
                        batch.element(i),
                        batch.timestamp(i));
            } catch (Exception e) {
                throw Failure.of(e, coming[i], null);
            }
        }
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        if (domain == TimeDomain.EVENT) {

            eventQueue.drain(time, onWatermark);
        } else {
            clockQueue.drain(time, onClock);
        }
    }

    @Override
    public long liveKeys() {
        return keys.size();
    }

    @Override
    public void forEachKey(Consumer<KeyView<T, ?>> action) {
        keys.forEach(state -> action.accept(new KeyView<>(algorithm, state)));
    }

    @Override
    public void forKey(Object key, Consumer<KeyView<T, ?>> action) {
        S state = keys.find(key);
        if (state != null) {
            action.accept(new KeyView<>(algorithm, state));
        }
    }

    @Override
    public void save(CheckpointOutput out) {
        snapshot = Objects.requireNonNull(archive).snapshot(out.data(), () -> snapshot = null);
        out.defer(snapshot);
    }

    @Override
    public void restoreKey(DataInput in) throws IOException {
        S state = Objects.requireNonNull(archive).readKey(in);
        if (counting != null) {
            counting.count(state);
        }
    }

    @Override
    public void endRestore() {
        Objects.requireNonNull(archive).requeue();
    }

    @Override
    public void close() {}

    private final class DomainWaker implements WakeQueue.Waker<S> {
        private final TimeDomain domain;

        DomainWaker(TimeDomain domain) {
            this.domain = domain;
        }

        @Override
        public void beforeLeaving(S key) {
            beginChange(key);
        }

        @Override
        public void wake(S key, long time) throws Exception {
            driver.wake(key, domain, time);
        }

        @Override
        public void expect(@Nullable KeyEntry[] due, int from, int to) {
            keys.prefetch(due, from, to);
        }
    }
}
