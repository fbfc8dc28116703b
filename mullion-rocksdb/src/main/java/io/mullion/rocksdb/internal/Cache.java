package io.mullion.rocksdb.internal;

import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.KeyTable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that are on the heap, and what they weigh together. The oldest is the next to leave, but one that has been
 * used since it last came up goes round again. So a hit only sets a flag.
 *
 * <p>Cost: amortised O(1) for everything.
 */
final class Cache<S extends KeyState> {
    private final KeyTable<Resident<S>> table = new KeyTable<>();
    private @Nullable Resident<S> oldest;
    private @Nullable Resident<S> newest;
    private long weight;

    @Nullable
    Resident<S> find(Object key) {
        return table.find(key);
    }

    int size() {
        return table.size();
    }

    long weight() {
        return weight;
    }

    /** Returns the key from which {@link Resident#newer} leads to all others. */
    @Nullable
    Resident<S> oldest() {
        return oldest;
    }

    /** Adds a key that weighs nothing yet. */
    void add(Resident<S> key) {
        table.add(key);
        link(key);
    }

    void setWeight(Resident<S> key, long bytes) {
        weight += bytes - key.weight;
        key.weight = bytes;
    }

    void remove(Resident<S> key) {
        setWeight(key, 0);
        unlink(key);
        table.remove(key);
    }

    /** Returns the key that should leave next. There must be one besides the one to spare. */
    @SuppressWarnings("ReferenceEquality") // A key has one resident.
    Resident<S> victim(Resident<S> spared) {
        Resident<S> key = Objects.requireNonNull(oldest);
        for (; key.used || key == spared; key = Objects.requireNonNull(oldest)) {
            key.used = false;
            unlink(key);
            link(key);
        }
        return key;
    }

    private void link(Resident<S> key) {
        key.older = newest;
        if (newest == null) {
            oldest = key;
        } else {
            newest.newer = key;
        }
        newest = key;
    }

    private void unlink(Resident<S> key) {
        if (key.older == null) {
            oldest = key.newer;
        } else {
            key.older.newer = key.newer;
        }
        if (key.newer == null) {
            newest = key.older;
        } else {
            key.newer.older = key.older;
        }
        key.older = null;
        key.newer = null;
    }
}
