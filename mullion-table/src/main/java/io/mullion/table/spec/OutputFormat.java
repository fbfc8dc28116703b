package io.mullion.table.spec;

/** The value of {@code --format}. */
public enum OutputFormat {
    CSV,
    JSONL,
    TABLE,
    PARQUET
}
