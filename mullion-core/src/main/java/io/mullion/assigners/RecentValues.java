package io.mullion.assigners;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Remembers recent values by number. The jobs that share an assigner may use it from several threads: an entry is
 * immutable, so a race only computes a value twice.
 */
final class RecentValues<V> implements Serializable {
    private static final int SIZE = 1024;

    private record Entry<V>(long number, V value) {}

    private final transient @Nullable Entry<?>[] entries = new Entry<?>[SIZE];

    @SuppressWarnings("unchecked") // Only put stores entries.
    @Nullable
    V get(long number) {
        Entry<?> entry = entries[(int) number & (SIZE - 1)];
        return entry != null && entry.number == number ? (V) entry.value : null;
    }

    V put(long number, V value) {
        entries[(int) number & (SIZE - 1)] = new Entry<>(number, value);
        return value;
    }

    private Object readResolve() {
        return new RecentValues<V>();
    }
}
