package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.collections.Cache;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.collections.KeyTable;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.KeyDriver;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyView;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds keys in a cache or else in the database, and writes them back as they leave the cache.
 *
 * <p>Invariant: between calls, the cached keys, the tails of their logs and the filter are within the budget, or there is one key.
 * A key that is not dirty is wholly in the database, with its logs and its alarms.
 *
 * <p>Cost: a hit is a hash look-up, as on the heap. A miss is one write for the key that makes room, and one read unless
 * the key is new or its timer has its record.
 */
final class RocksHost<T, S extends KeyState> implements Host<CachedKey<S>, S>, DurableHost<T> {
    private final StoredKeys<T, S> store;
    private final Algorithm<T, S> algorithm;
    private final KeyDriver<T, CachedKey<S>, S> driver;
    private final Cache<S> cache = new Cache<>();
    private final KeySizeEstimator<T, S> sizes;
    private final WakeUpSchedule<S> byWatermark;
    private final WakeUpSchedule<S> byClock;
    private final long budget;
    private final Runnable afterClose;
    private @Nullable UnfinishedCheckpoint<S> checkpoint;
    private long liveKeys;
    private boolean closed;

    RocksHost(StoredKeys<T, S> store, long budget, Runnable afterClose) {
        this.store = store;
        this.algorithm = store.algorithm;
        this.driver = new KeyDriver<>(algorithm, this);
        this.sizes = new KeySizeEstimator<>(store);
        this.byWatermark = new WakeUpSchedule<>(TimeDomain.EVENT, store, this::find);
        this.byClock = new WakeUpSchedule<>(TimeDomain.PROCESSING, store, this::find);
        this.budget = budget;
        this.afterClose = afterClose;
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        driver.add(key, element, timestamp);
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        WakeUpSchedule<S> schedule = schedule(domain);
        for (CachedKey<S> key = schedule.peek(time); key != null; key = schedule.peek(time)) {
            long due = key.alarmTime(domain);
            preserve(key);
            schedule.cancel(key);
            driver.wake(key, domain, due);
        }
    }

    private WakeUpSchedule<S> schedule(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? byWatermark : byClock;
    }

    @Override
    public CachedKey<S> find(Object key) throws IOException {
        return find(key, null);
    }

    private CachedKey<S> find(Object key, byte @Nullable [] record) throws IOException {
        CachedKey<S> cached = cache.find(key);
        return cached != null ? cached : admit(key, record);
    }

    private CachedKey<S> admit(Object key, byte @Nullable [] record) throws IOException {
        KeyTable.requireFindable(key);
        CachedKey<S> cached = record == null ? store.fetch(key) : store.decode(key, ByteSource.of(record));
        if (cached == null) {
            S state = algorithm.newKey();
            state.bind(key);
            cached = new CachedKey<>(state);
            liveKeys++;
        }
        cache.add(cached);
        if (cached.stored) {
            cache.setWeight(cached, sizes.weighStored(cached));
        }
        return cached;
    }

    @Override
    public S beginChange(CachedKey<S> key) {
        preserve(key);
        return key.state;
    }

    private void preserve(CachedKey<S> key) {
        if (checkpoint != null) {
            checkpoint.preserve(key);
        }
    }

    @Override
    public long alarmTime(CachedKey<S> key, TimeDomain domain) {
        return key.alarmTime(domain);
    }

    @Override
    public void setAlarm(CachedKey<S> key, TimeDomain domain, long time) {
        schedule(domain).add(key, time);
    }

    @Override
    public void cancelAlarm(CachedKey<S> key, TimeDomain domain) throws IOException {
        schedule(domain).cancel(key);
    }

    @Override
    public void keep(CachedKey<S> key) throws IOException {
        cache.markDirty(key);
        key.used = true;
        if (sizes.isDue(key)) {
            cache.setWeight(key, sizes.weigh(key));
        }
        if (isOverBudget()) {
            makeRoom(key);
        }
        store.database.commitIfLarge();
    }

    @Override
    public void drop(CachedKey<S> key) throws IOException {
        store.delete(key);
        cache.remove(key);
        liveKeys--;
        store.database.commitIfLarge();
    }

    private boolean isOverBudget() {
        return cache.weight() + store.logs.tailBytes + store.filter.bytes() > budget;
    }

    private void makeRoom(CachedKey<S> inUse) throws IOException {
        while (cache.size() > 1 && isOverBudget()) {
            CachedKey<S> victim = cache.victim(inUse);
            preserve(victim);
            writeBack(victim, true);
            cache.remove(victim);
        }
        // One key can have any number of tails. They go when that frees more than its record costs to write.
        if (isOverBudget() && store.logs.tailBytes > inUse.weight() + DiskLog.CHUNK_BYTES) {
            writeBack(inUse, false);
        }
    }

    /** After a failure at any point the key is still dirty, and this can be done again. */
    private void writeBack(CachedKey<S> key, boolean leaving) throws IOException {
        if (key.isDirty()) {
            byte[] copy = store.put(key, leaving && (byWatermark.isQueued(key) || byClock.isQueued(key)));
            key.copiedToTimers |= copy != null;
            byWatermark.store(key, copy);
            byClock.store(key, copy);
            key.copiedToTimers = copy != null;
            cache.markClean(key);
            store.database.commitIfLarge();
        }
    }

    @Override
    public long liveKeys() {
        return liveKeys;
    }

    @Override
    public void forEachKey(Consumer<KeyView<T, ?>> action) {
        for (CachedKey<S> key : cache) {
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

    /** A key that is not cached costs one read. It stays out of the cache, so that a look causes no write. */
    @Override
    public void forKey(Object key, Consumer<KeyView<T, ?>> action) {
        CachedKey<S> cached = cache.find(key);
        S state;
        try {
            state = cached != null ? cached.state : store.peek(key);
        } catch (IOException e) {
            throw Failure.of(e, key, null);
        }
        if (state != null) {
            action.accept(new KeyView<>(algorithm, state));
        }
    }

    @Override
    public String format() {
        return RocksFormat.NAME;
    }

    @Override
    public void save(CheckpointOutput out) throws IOException {
        store.writeHeader(out, Math.max(byWatermark.nextOrder(), byClock.nextOrder()));
        checkpoint =
                new UnfinishedCheckpoint<>(store, cache, key -> writeBack(key, false), out, () -> checkpoint = null);
        out.defer(checkpoint);
    }

    @Override
    public void load(CheckpointInput in) throws IOException {
        long nextOrder = store.load(in);
        if (store.size() > 0) {
            store.fillFilter();
            byWatermark.resume(nextOrder);
            byClock.resume(nextOrder);
        }
    }

    @Override
    public void restoreKey(DataInput in) throws IOException {
        CachedKey<S> key = StoredKeys.toCached(store.records.read(in));
        if (store.fetch(key.key()) != null) {
            throw store.records.duplicate(key.key());
        }
        store.put(key, false);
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
