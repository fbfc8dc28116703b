package io.mullion.internal.heap;

import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;

/** A log that is an array on the heap. */
final class HeapLog<T> extends Entries<T> implements Log<T> {
    HeapLog() {
        super(2);
    }

    @Override
    public Entries<T> read() {
        return this;
    }

    @Override
    public void join(Log<T> later) {
        appendAll(later.read());
    }

    @Override
    public void drop() {}
}
