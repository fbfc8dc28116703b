package io.mullion.internal.collections;

import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a host over stored bytes has on the heap, and what they weigh together. The oldest is the next to leave,
 * but one that has been used since it last came up goes round again. So a hit only sets a flag.
 *
 * <p>Cost: amortised O(1) for everything.
 *
 * @param <E> the host's entry for a key
 */
@SuppressWarnings("unchecked") // Only add links entries.
public final class Cache<E extends Cache.Entry> implements Iterable<E> {
    /** A key in the cache. It takes the state's place in the table, so that the heap host's states need no such fields. */
    public abstract static class Entry extends KeyEntry {
        /** Whether the key has been used since it last came up to leave. */
        public boolean used;

        private @Nullable Entry older;
        private @Nullable Entry newer;
        private long weight;

        /** For subclasses. */
        protected Entry() {}

        /** Returns what the key counts for. */
        public final long weight() {
            return weight;
        }
    }

    private final KeyTable<E> table = new KeyTable<>();
    private @Nullable Entry oldest;
    private @Nullable Entry newest;
    private long weight;

    /** Creates an empty cache. */
    public Cache() {}

    /** Returns the entry of a key, or null. */
    public @Nullable E find(Object key) {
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

    /** Adds a bound key that weighs nothing yet. */
    public void add(E key) {
        table.add(key);
        link(key);
    }

    /** Sets what a key counts for. */
    public void setWeight(Entry key, long bytes) {
        weight += bytes - key.weight;
        key.weight = bytes;
    }

    /** Removes a key. */
    public void remove(E key) {
        setWeight(key, 0);
        unlink(key);
        table.remove(key);
    }

    /** Returns the key that should leave next. There must be one besides the one to spare. */
    @SuppressWarnings("ReferenceEquality") // A key has one entry.
    public E victim(@Nullable E spared) {
        Entry key = Objects.requireNonNull(oldest);
        for (; key.used || key == spared; key = Objects.requireNonNull(oldest)) {
            key.used = false;
            unlink(key);
            link(key);
        }
        return (E) key;
    }

    private void link(Entry key) {
        key.older = newest;
        if (newest == null) {
            oldest = key;
        } else {
            newest.newer = key;
        }
        newest = key;
    }

    private void unlink(Entry key) {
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
    public Iterator<E> iterator() {
        return Stream.iterate(oldest, Objects::nonNull, key -> key.newer)
                .map(key -> (E) key)
                .iterator();
    }
}
