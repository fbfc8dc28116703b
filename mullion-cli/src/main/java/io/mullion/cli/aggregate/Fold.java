package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate. Its result is the same in whatever order rows are added and folds merged. */
interface Fold {
    void add(Row row);

    /** Takes in a fold of the same aggregate, which stays as it is. */
    void merge(Fold other);

    /** Null if there were too few values. */
    @Nullable
    String result();
}
