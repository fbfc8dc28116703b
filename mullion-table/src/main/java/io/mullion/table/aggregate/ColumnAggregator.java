package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Keeps one kind of state about one column, in its own places of an {@link Accumulator}, which start as zeros and
 * nulls. The state is the same in whatever order rows are added and accumulators merged. Several aggregates may read
 * one state, as a sum and a mean do.
 */
interface ColumnAggregator {
    void add(Row row, Accumulator state);

    /** Takes in another accumulator, which stays as it is. */
    void merge(Accumulator state, Accumulator other);

    /** Checkpoints hold these bytes, so they may not change. */
    void write(Accumulator state, DataOutput out) throws IOException;

    void read(Accumulator state, DataInput in) throws IOException;
}
