package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate. Its result is the same in whatever order rows are added and folds merged. */
interface Fold {
    void add(Row row);

    /** Takes in a fold of the same aggregate, which stays as it is. */
    void merge(Fold other);

    /** Null if there were too few values. */
    @Nullable
    String result();

    /** Whether the result may differ from the true one. */
    default boolean isEstimate() {
        return false;
    }

    /** Checkpoints hold these bytes and the full name of this interface, so neither may change. */
    void write(DataOutput out) throws IOException;

    /** Fills a new fold from what one of the same aggregate wrote. */
    void read(DataInput in) throws IOException;
}
