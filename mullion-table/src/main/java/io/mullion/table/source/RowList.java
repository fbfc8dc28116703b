package io.mullion.table.source;

import io.mullion.connect.Source;
import io.mullion.table.row.Row;
import java.util.ArrayList;
import java.util.List;

/** Gathers the rows of polls as one sequence, whichever partitions they came from. */
final class RowList implements Source.Batch<Row> {
    final List<Row> rows = new ArrayList<>();

    @Override
    public void add(Row row, long timestamp) {
        rows.add(row);
    }

    @Override
    public void addBad(Object undecoded, Exception cause) {
        throw new IllegalStateException("The command's sources set their bad rows aside themselves.", cause);
    }

    @Override
    public void partition(String name) {}

    @Override
    public void endPartition(String name) {}
}
