package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import org.jspecify.annotations.Nullable;

/** The first or the last value of a column, by time and then by position in the input. */
final class Endpoint implements Fold {
    private final boolean last;
    private final int column;
    private @Nullable Row chosen;

    Endpoint(boolean last, int column) {
        this.last = last;
        this.column = column;
    }

    @Override
    public void add(Row row) {
        if (row.text(column) != null && (chosen == null || (last ? chosen.isBefore(row) : row.isBefore(chosen)))) {
            chosen = row;
        }
    }

    @Override
    public void merge(Fold other) {
        Row theirs = ((Endpoint) other).chosen;
        if (theirs != null) {
            add(theirs);
        }
    }

    @Override
    public @Nullable String result() {
        return chosen == null ? null : chosen.text(column);
    }
}
