package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The number of rows, or of those with a value in a column. */
final class Count implements ColumnAggregator {
    /** Negative for all rows. */
    private final int column;

    private final boolean ofNumbers;
    private final int word;

    Count(int column, boolean ofNumbers, Accumulator.Layout layout) {
        this.column = column;
        this.ofNumbers = ofNumbers;
        this.word = layout.words(1);
    }

    long result(Accumulator state) {
        return state.words[word];
    }

    @Override
    public void add(Row row, Accumulator state) {
        if (column < 0 || (ofNumbers ? row.scale(column) != Row.MISSING : row.text(column) != null)) {
            state.words[word]++;
        }
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        state.words[word] += other.words[word];
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        out.writeLong(state.words[word]);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        state.words[word] = in.readLong();
    }
}
