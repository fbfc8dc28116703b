package io.mullion.cli.report;

/** What had just happened when a result was written. */
enum FiringCause {
    ROW,
    WATERMARK,
    /** In processing time, a row or the passing of time: a watcher cannot tell them apart. */
    CLOCK,
    END
}
