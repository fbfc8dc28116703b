package io.mullion.flink.internal;

import io.mullion.internal.collections.Cache;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.KeyState;
import java.io.IOException;

/**
 * Live keys in front of Flink's keyed state, which holds only their bytes. Bytes never change, so Flink's asynchronous
 * snapshots need no copy of an object that an algorithm is changing.
 *
 * <p>Invariant: a key that is not dirty here equals its bytes there, or has none. All are written before each snapshot.
 * On the heap back end, a key stays until it is empty. Otherwise those not used lately leave, so that the keys fit
 * their share of the heap. Keys beyond the {@link DirtyKeyLimit} are written early, and stay.
 */
final class KeyCache<T, S extends KeyState> {
    private static final int MOST_KEYS = 100_000;

    /** The limit on dirty keys needs the clock, so it is looked at only after so many changes. */
    private static final int CHANGES_PER_LOOK = 16;

    // The heap that a key takes beside its state, and that its state takes for each stored byte.
    private static final int WEIGHT_OF_KEY = 200;
    private static final int WEIGHT_OF_BYTE = 3;

    private final KeyedStateAccess<T> keyed;
    private final KeyBytes<T, S> bytes;
    private final boolean bounded;
    private final long mostWeight;
    private final Cache<S> keys = new Cache<>();
    private final DirtyKeyLimit dirtyLimit;
    private int changes;

    KeyCache(KeyedStateAccess<T> keyed, KeyBytes<T, S> bytes, long cacheBytes) {
        this.dirtyLimit = keyed.newDirtyKeyLimit();
        this.keyed = keyed;
        this.bytes = bytes;
        this.bounded = keyed.kind() == KeyedStateAccess.Kind.SERIALIZING;
        this.mostWeight = cacheBytes;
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
        CachedKey<S> key = bytes.read(keyed.keep(current), stored);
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
            while (keys.size() > 1 && (keys.weight() > mostWeight || keys.size() > MOST_KEYS)) {
                CachedKey<S> victim = keys.victim(key);
                write(victim);
                keys.remove(victim);
            }
        }
        if (keys.dirtyKeys() > dirtyLimit.least() && ++changes % CHANGES_PER_LOOK == 0) {
            // One element waits for at most half of what a barrier does.
            writeDownTo(Math.max(dirtyLimit.now(), keys.dirtyKeys() - dirtyLimit.least() / 2));
        }
    }

    /** A key may grow with each change. Weighing it when its changes have doubled costs O(1) for each. */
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
        dirtyLimit.restart();
    }

    private void writeDownTo(long dirtyKeys) throws IOException {
        while (keys.dirtyKeys() > dirtyKeys) {
            write(keys.oldestDirty());
        }
    }

    private void write(CachedKey<S> key) throws IOException {
        if (key.isDirty()) {
            Object current = keyed.select(key.key());
            keyed.bytes().update(bytes.write(key).getCopyOfBuffer());
            keyed.select(current);
            keys.markClean(key);
            key.stored = true;
        }
    }
}
