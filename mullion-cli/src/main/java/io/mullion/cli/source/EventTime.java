package io.mullion.cli.source;

import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.row.Row;

/** Says where the watermark is. An answer may be lower than an earlier one, and then counts for nothing. */
public interface EventTime {
    long afterRow(Row row);

    /** To be asked between batches, also empty ones. */
    long betweenBatches();

    /** The watermark if no row were to come out of order: just before the largest trusted time. */
    long withoutDisorder();

    void save(RunPosition position);

    void resume(RunPosition position);
}
