package io.mullion.flink.internal;

import io.mullion.internal.collections.Cache;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.KeyState;
import java.io.IOException;

/**
 * Holds keys as objects, in front of Flink's keyed state, which holds them only as bytes. The bytes never change, so
 * Flink's asynchronous snapshots need no copy of an object that an algorithm is changing.
 *
 * <p>Invariant: a cached key that is not dirty equals its bytes in Flink's state, or is new and has no bytes there. All
 * dirty keys are written before each snapshot. Dirty keys beyond the {@link DirtyKeyLimit} are written early, and stay
 * in the cache.
 *
 * <p>On the heap back end, a key stays in the cache until it is empty. On other back ends, keys that were not used
 * lately leave, so that the cache stays within its share of the heap.
 */
final class KeyCache<T, S extends KeyState> {
    private static final int MAX_KEYS = 100_000;

    /** The limit on dirty keys reads the clock, so it is checked only once in this many changes. */
    private static final int CHANGES_PER_CHECK = 16;

    // The heap that a key takes beside its state, and that its state takes for each stored byte.
    private static final int WEIGHT_OF_KEY = 200;
    private static final int WEIGHT_OF_BYTE = 3;

    private final KeyedStateAccess<T> keyed;
    private final KeyBytes<T, S> bytes;
    private final boolean bounded;
    private final long maxWeight;
    private final Cache<S> keys = new Cache<>();
    private final DirtyKeyLimit dirtyLimit;
    private int changes;

    KeyCache(KeyedStateAccess<T> keyed, KeyBytes<T, S> bytes, long cacheBytes) {
        this.dirtyLimit = keyed.newDirtyKeyLimit();
        this.keyed = keyed;
        this.bytes = bytes;
        this.bounded = keyed.kind() == KeyedStateAccess.Kind.SERIALIZING;
        this.maxWeight = cacheBytes;
    }

    /** Returns Flink's current key, which the caller then hands to {@link #changed} or to {@link #remove}. */
    CachedKey<S> get(Object current) throws IOException {
        CachedKey<S> key = keys.find(current);
        return key != null ? key : load(current);
    }

    private CachedKey<S> load(Object current) throws IOException {
        if (keyed.kind() == KeyedStateAccess.Kind.BATCH && keys.size() > 0) {
            keys.remove(keys.victim(null));
        }
        byte[] stored = keyed.bytes().value();
        CachedKey<S> key = bytes.read(keyed.copyKey(current), stored);
        if (!key.key().equals(current)) {
            throw new IllegalArgumentException("The key " + current + " does not equal its own copy, so its windows"
                    + " could not be found again. Give " + current.getClass().getName() + " equals and hashCode.");
        }
        keys.add(key);
        if (bounded && stored != null) {
            weigh(key, stored.length);
        }
        return key;
    }

    void changed(CachedKey<S> key) throws IOException {
        keys.markDirty(key);
        if (bounded) {
            key.used = true;
            if (++key.changes > key.weighingGap) {
                weigh(key, bytes.write(key).length());
            }
            while (keys.size() > 1 && (keys.weight() > maxWeight || keys.size() > MAX_KEYS)) {
                CachedKey<S> victim = keys.victim(key);
                write(victim);
                keys.remove(victim);
            }
        }
        if (keys.dirtyKeys() > dirtyLimit.lowest() && ++changes % CHANGES_PER_CHECK == 0) {
            // This element waits for at most half as many writes as a barrier does.
            writeDownTo(Math.max(dirtyLimit.current(), keys.dirtyKeys() - dirtyLimit.lowest() / 2));
        }
    }

    /**
     * A key may grow with each change. The gap between two weighings doubles, so that they cost O(1) for each change.
     */
    private void weigh(CachedKey<S> key, int length) {
        keys.setWeight(key, WEIGHT_OF_KEY + (long) WEIGHT_OF_BYTE * length);
        key.weighingGap = (int) Math.max(1, Math.min(2L * key.weighingGap, length));
        key.changes = 0;
    }

    void remove(CachedKey<S> key) {
        keys.remove(key);
        if (key.stored) {
            keyed.bytes().clear();
        }
    }

    void flush() throws IOException {
        writeDownTo(0);
        dirtyLimit.onSnapshot();
    }

    private void writeDownTo(long dirtyKeys) throws IOException {
        while (keys.dirtyKeys() > dirtyKeys) {
            write(keys.oldestDirty());
        }
    }

    private void write(CachedKey<S> key) throws IOException {
        if (key.isDirty()) {
            Object current = keyed.switchKey(key.key());
            keyed.bytes().update(bytes.write(key).getCopyOfBuffer());
            keyed.switchKey(current);
            keys.markClean(key);
            key.stored = true;
        }
    }
}
