package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.Cache;
import io.mullion.internal.collections.KeyTable;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyView;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Runs an algorithm on cached keys, and writes them back to the database as they leave the cache.
 *
 * <p>Invariant: between calls, the cached keys and the tails of their logs are within the budget, or there is one key.
 * A key that is not dirty is wholly in the database, with its logs and its alarms.
 *
 * <p>Cost: a hit is a hash look-up, as on the heap. A miss is one read, and one write for the key that makes room.
 */
final class RocksHost<T, S extends KeyState> implements DurableHost<T> {
    private final Store<T, S> store;
    private final Algorithm<T, S> algorithm;
    private final Cache<Resident<S>> cache = new Cache<>();
    private final KeySizeEstimator<T, S> sizes;
    private final WakeUpSchedule<S> byWatermark;
    private final WakeUpSchedule<S> byClock;
    private final long budget;
    private final Runnable afterClose;
    private long liveKeys;
    private boolean closed;

    RocksHost(Store<T, S> store, long budget, Runnable afterClose) {
        this.store = store;
        this.algorithm = store.algorithm;
        this.sizes = new KeySizeEstimator<>(store);
        this.byWatermark = new WakeUpSchedule<>(TimeDomain.EVENT, store, this::find);
        this.byClock = new WakeUpSchedule<>(TimeDomain.PROCESSING, store, this::find);
        this.budget = budget;
        this.afterClose = afterClose;
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        Resident<S> resident = find(key);
        if (algorithm.add(resident.state, element, timestamp)) {
            settle(resident);
        } else {
            noteChange(resident);
        }
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        WakeUpSchedule<S> schedule = domain == TimeDomain.EVENT ? byWatermark : byClock;
        for (Resident<S> key = schedule.peek(time); key != null; key = schedule.peek(time)) {
            long due = key.alarm(domain).time();
            schedule.cancel(key);
            algorithm.wake(key.state, domain, due);
            settle(key);
        }
    }

    private Resident<S> find(Object key) throws IOException {
        Resident<S> resident = cache.find(key);
        return resident != null ? resident : admit(key);
    }

    private Resident<S> admit(Object key) throws IOException {
        KeyTable.requireFindable(key);
        Resident<S> resident = store.fetch(key);
        if (resident == null) {
            S state = algorithm.newKey();
            state.bind(key);
            resident = new Resident<>(new KeyRecords.Entry<>(state, Alarm.NONE, Alarm.NONE));
            liveKeys++;
        }
        cache.add(resident);
        return resident;
    }

    private void settle(Resident<S> key) throws IOException {
        if (algorithm.isEmpty(key.state)) {
            byWatermark.cancel(key);
            byClock.cancel(key);
            store.delete(key);
            cache.remove(key);
            liveKeys--;
        } else {
            byWatermark.request(key, algorithm.nextWake(key.state, TimeDomain.EVENT));
            byClock.request(key, algorithm.nextWake(key.state, TimeDomain.PROCESSING));
            noteChange(key);
        }
        store.database.commitIfLarge();
    }

    private void noteChange(Resident<S> key) throws IOException {
        key.dirty = true;
        key.used = true;
        if (sizes.isDue(key)) {
            cache.setWeight(key, sizes.weigh(key));
        }
        if (isOverBudget()) {
            makeRoom(key);
        }
    }

    private boolean isOverBudget() {
        return cache.weight() + store.logs.tailBytes > budget;
    }

    private void makeRoom(Resident<S> inUse) throws IOException {
        while (cache.size() > 1 && isOverBudget()) {
            Resident<S> victim = cache.victim(inUse);
            writeBack(victim);
            cache.remove(victim);
        }
        // One key can have any number of tails. They go when that frees more than its record costs to write.
        if (isOverBudget() && store.logs.tailBytes > inUse.weight() + DiskLog.CHUNK_BYTES) {
            writeBack(inUse);
        }
    }

    /** After a failure at any point the key is still dirty, and this can be done again. */
    private void writeBack(Resident<S> key) throws IOException {
        if (key.dirty) {
            store.put(key);
            byWatermark.store(key);
            byClock.store(key);
            key.dirty = false;
            store.database.commitIfLarge();
        }
    }

    @Override
    public long liveKeys() {
        return liveKeys;
    }

    @Override
    public void forEachKey(Consumer<KeyView<T, ?>> action) {
        for (Resident<S> key : cache) {
            action.accept(new KeyView<>(algorithm, key.state));
        }
        try {
            store.forEach(entry -> {
                if (cache.find(entry.state().key()) == null) {
                    action.accept(new KeyView<>(algorithm, entry.state()));
                }
            });
        } catch (IOException e) {
            throw Failure.of(e, null, null);
        }
    }

    /** It scans, since a look-up would store the class of a key that may be another definition's. */
    @Override
    public void forKey(Object key, Consumer<KeyView<T, ?>> action) {
        Resident<S> cached = cache.find(key);
        if (cached != null) {
            action.accept(new KeyView<>(algorithm, cached.state));
            return;
        }
        forEachKey(each -> {
            if (each.state().key().equals(key)) {
                action.accept(each);
            }
        });
    }

    @Override
    public String format() {
        return RocksFormat.NAME;
    }

    @Override
    public void save(CheckpointOutput out) throws IOException {
        for (Resident<S> key : cache) {
            writeBack(key);
        }
        store.save(out, Math.max(byWatermark.nextOrder(), byClock.nextOrder()));
    }

    @Override
    public void load(CheckpointInput in) throws IOException {
        long nextOrder = store.load(in);
        if (store.size() > 0) {
            byWatermark.resume(nextOrder);
            byClock.resume(nextOrder);
        }
    }

    @Override
    public void restoreKey(DataInput in) throws IOException {
        Resident<S> key = new Resident<>(store.records.read(in));
        if (store.fetch(key.key()) != null) {
            throw Store.unsuitable(key.key());
        }
        store.put(key);
        byWatermark.adopt(key);
        byClock.adopt(key);
        store.database.commitIfLarge();
    }

    @Override
    public void endRestore() {
        liveKeys = store.size();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                store.database.close();
            } finally {
                afterClose.run();
            }
        }
    }
}
