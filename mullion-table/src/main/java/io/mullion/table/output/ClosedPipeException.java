package io.mullion.table.output;

/** Whoever read standard output has gone, as {@code head} does. That ends a run, and is no failure. */
public final class ClosedPipeException extends RuntimeException {
    public ClosedPipeException(Throwable cause) {
        super(cause);
    }
}
