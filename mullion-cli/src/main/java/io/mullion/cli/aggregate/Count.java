package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;

/** The number of rows. */
final class Count implements Fold {
    private long rows;

    @Override
    public void add(Row row) {
        rows++;
    }

    @Override
    public void merge(Fold other) {
        rows += ((Count) other).rows;
    }

    @Override
    public String result() {
        return Long.toString(rows);
    }
}
