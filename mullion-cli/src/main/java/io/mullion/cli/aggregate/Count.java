package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The number of rows, or of those with a value in a column. */
final class Count implements Fold {
    /** Negative for all rows. */
    private final int column;

    private long rows;

    Count(int column) {
        this.column = column;
    }

    @Override
    public void add(Row row) {
        if (column < 0 || row.text(column) != null) {
            rows++;
        }
    }

    @Override
    public void merge(Fold other) {
        rows += ((Count) other).rows;
    }

    @Override
    public String result() {
        return Long.toString(rows);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeLong(rows);
    }

    @Override
    public void read(DataInput in) throws IOException {
        rows = in.readLong();
    }
}
