package io.mullion.cli.sort;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Moves items to a temporary file and back. The bytes never outlive the process, so they have no version. */
public interface SpillCodec<T> {
    void write(T item, DataOutput out) throws IOException;

    T read(DataInput in) throws IOException;

    /** Roughly what holding the item costs. */
    long heapBytes(T item);
}
