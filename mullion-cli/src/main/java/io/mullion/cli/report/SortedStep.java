package io.mullion.cli.report;

/**
 * The step from one time of the sorted rows to the next. A watcher hears of a sorted row only by the watermark that
 * follows it, so this is all that it knows of the row that fires a window.
 */
final class SortedStep {
    private long from = Long.MIN_VALUE;
    private long to = Long.MIN_VALUE;

    /** Ends this step at the row that is just ahead of the watermark, and returns the step that starts there. */
    SortedStep next(long watermark) {
        to = watermark + 1;
        if (from == Long.MIN_VALUE) {
            from = to;
        }
        var next = new SortedStep();
        next.from = to;
        next.to = to;
        return next;
    }

    long start() {
        return from;
    }

    /** Returns the first time after the step. */
    long end() {
        return to + 1;
    }
}
