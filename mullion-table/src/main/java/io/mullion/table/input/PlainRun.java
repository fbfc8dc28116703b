package io.mullion.table.input;

import io.mullion.table.row.ColumnBatch;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive lines of a chunk. If they are plain, it has their rows, and what they add to the counts. Otherwise the
 * general parser must read them.
 */
public final class PlainRun {
    /** Their bytes in the chunk. */
    int from;

    int to;

    /** 0 if they are not plain. */
    int lines;

    @Nullable
    ColumnBatch batch;

    int firstRow;
    int rows;
    int filtered;
    int unmatched;
    int repeatedTimes;

    /** By field; null if no value is missing. */
    long @Nullable [] missing;

    boolean isPlain() {
        return lines > 0;
    }
}
