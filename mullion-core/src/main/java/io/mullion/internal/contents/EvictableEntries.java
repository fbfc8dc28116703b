package io.mullion.internal.contents;

import io.mullion.evictors.TimestampedValue;
import io.mullion.internal.collections.Entries;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;

/** The entries of a log that have not been evicted during one firing. Its iterators remove in O(1). */
final class EvictableEntries<T> {
    private final Entries<T> entries = new Entries<>(0);
    private final boolean[] evicted;
    private int size;

    EvictableEntries(Entries<T> log) {
        entries.replace(log);
        size = log.size();
        evicted = new boolean[size];
    }

    int size() {
        return size;
    }

    Iterable<T> values() {
        return () -> new Cursor<>(entries::element);
    }

    Iterable<TimestampedValue<T>> timestamped() {
        return () -> new Cursor<>(index -> new TimestampedValue<>(entries.element(index), entries.tag(index)));
    }

    Entries<T> toEntries() {
        Entries<T> kept = new Entries<>(size + size / 8 + 2);
        for (int i = 0; i < evicted.length; i++) {
            if (!evicted[i]) {
                kept.append(entries.element(i), entries.tag(i));
            }
        }
        return kept;
    }

    private final class Cursor<E> implements Iterator<E> {
        private final IntFunction<E> view;
        private int ahead;
        private int current = -1;

        Cursor(IntFunction<E> view) {
            this.view = view;
        }

        @Override
        public boolean hasNext() {
            while (ahead < evicted.length && evicted[ahead]) {
                ahead++;
            }
            return ahead < evicted.length;
        }

        @Override
        public E next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            current = ahead++;
            return view.apply(current);
        }

        @Override
        public void remove() {
            if (current < 0 || evicted[current]) {
                throw new IllegalStateException("There is no element to remove. Call next() before each remove().");
            }
            evicted[current] = true;
            size--;
        }
    }
}
