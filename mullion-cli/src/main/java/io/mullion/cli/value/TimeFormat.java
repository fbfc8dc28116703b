package io.mullion.cli.value;

/** How the time column is spelled. */
public enum TimeFormat {
    /** ISO 8601, or a number whose size tells epoch seconds from epoch milliseconds. */
    AUTO,
    EPOCH_SECONDS,
    EPOCH_MILLIS
}
