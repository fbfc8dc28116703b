package io.mullion.internal.collections;

import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a host over stored bytes has on the heap, and what they weigh together. The oldest is the next to leave,
 * but one that has been used since it last came up goes round again. So a hit only sets a flag. The dirty keys are
 * listed apart, so that writing them takes no time for the others.
 *
 * <p>Cost: amortised O(1) for everything.
 *
 * @param <S> the state of a key
 */
public final class Cache<S extends KeyEntry> implements Iterable<CachedKey<S>> {
    private final KeyTable<CachedKey<S>> table = new KeyTable<>();
    private @Nullable CachedKey<S> oldest;
    private @Nullable CachedKey<S> newest;
    private long weight;
    private @Nullable CachedKey<S> oldestDirty;
    private @Nullable CachedKey<S> newestDirty;
    private int dirtyKeys;
    private int marks;

    /** Creates an empty cache. */
    public Cache() {}

    /** Returns the entry of a key, or null. */
    public @Nullable CachedKey<S> find(Object key) {
        return table.find(key);
    }

    /** Counts the keys. */
    public int size() {
        return table.size();
    }

    /** Sums their weights. */
    public long weight() {
        return weight;
    }

    /** Adds a key that weighs nothing yet. */
    public void add(CachedKey<S> key) {
        table.add(key);
        link(key);
    }

    /** Sets what a key counts for. */
    public void setWeight(CachedKey<S> key, long bytes) {
        weight += bytes - key.weight;
        key.weight = bytes;
    }

    /** Removes a key. */
    public void remove(CachedKey<S> key) {
        setWeight(key, 0);
        markClean(key);
        unlink(key);
        table.remove(key);
    }

    /** Counts the keys that have changed since they were last read or written. */
    public int dirtyKeys() {
        return dirtyKeys;
    }

    /** Returns the key that has been dirty for longest. There must be one. */
    public CachedKey<S> oldestDirty() {
        return Objects.requireNonNull(oldestDirty);
    }

    /** Notes the present moment, for {@link #isDirtySinceBeforeMark}. */
    public void markTime() {
        marks++;
    }

    /** Tells whether a key has been dirty ever since before the last {@link #markTime}. Such keys are the oldest. */
    public boolean isDirtySinceBeforeMark(CachedKey<S> key) {
        return key.dirty && key.dirtySinceMark != marks;
    }

    /** Notes that a key has changed. */
    public void markDirty(CachedKey<S> key) {
        if (key.dirty) {
            return;
        }
        key.dirty = true;
        key.dirtySinceMark = marks;
        dirtyKeys++;
        key.olderDirty = newestDirty;
        if (newestDirty == null) {
            oldestDirty = key;
        } else {
            newestDirty.newerDirty = key;
        }
        newestDirty = key;
    }

    /** Notes that a key has been written. */
    public void markClean(CachedKey<S> key) {
        if (!key.dirty) {
            return;
        }
        key.dirty = false;
        dirtyKeys--;
        if (key.olderDirty == null) {
            oldestDirty = key.newerDirty;
        } else {
            key.olderDirty.newerDirty = key.newerDirty;
        }
        if (key.newerDirty == null) {
            newestDirty = key.olderDirty;
        } else {
            key.newerDirty.olderDirty = key.olderDirty;
        }
        key.olderDirty = null;
        key.newerDirty = null;
    }

    /** Returns the key that should leave next. There must be one besides the one to spare. */
    @SuppressWarnings("ReferenceEquality") // A key has one entry.
    public CachedKey<S> victim(@Nullable CachedKey<S> spared) {
        CachedKey<S> key = Objects.requireNonNull(oldest);
        for (; key.used || key == spared; key = Objects.requireNonNull(oldest)) {
            key.used = false;
            unlink(key);
            link(key);
        }
        return key;
    }

    private void link(CachedKey<S> key) {
        key.older = newest;
        if (newest == null) {
            oldest = key;
        } else {
            newest.newer = key;
        }
        newest = key;
    }

    private void unlink(CachedKey<S> key) {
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

    /** Goes from the oldest key to the newest. No key may come or go meanwhile. */
    @Override
    public Iterator<CachedKey<S>> iterator() {
        return Stream.iterate(oldest, Objects::nonNull, key -> key.newer).iterator();
    }
}
