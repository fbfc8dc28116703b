package io.mullion.internal.heap;

import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;

/** A log on the heap whose entries are part of a total, from their append until they are replaced or dropped. */
final class CountedLog<T> implements Log<T> {
    /** The entries of all logs that share it. */
    static final class Total {
        long entries;
    }

    private final Entries<T> entries = new Entries<>(2);
    private final Total total;

    CountedLog(Total total) {
        this.total = total;
    }

    @Override
    public void append(T element, long tag) {
        entries.append(element, tag);
        total.entries++;
    }

    @Override
    public Entries<T> read() {
        return entries;
    }

    @Override
    public void replace(Entries<T> others) {
        total.entries += others.size() - entries.size();
        entries.replace(others);
    }

    /** The entries only move, so the total stays. */
    @Override
    public void join(Log<T> later) {
        entries.appendAll(later.read());
    }

    @Override
    public void drop() {
        total.entries -= entries.size();
    }
}
