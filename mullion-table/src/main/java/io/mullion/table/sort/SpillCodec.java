package io.mullion.table.sort;

import io.mullion.codec.Codec;

/** Moves immutable items to a temporary file and back. */
public interface SpillCodec<T> extends Codec<T> {
    /** Roughly what holding the item costs. */
    long heapBytes(T item);

    @Override
    default T copy(T item) {
        return item;
    }
}
