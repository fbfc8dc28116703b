package io.mullion.cli.spec;

/** The value of {@code --format}. */
public enum OutputFormat {
    CSV,
    JSONL,
    TABLE
}
