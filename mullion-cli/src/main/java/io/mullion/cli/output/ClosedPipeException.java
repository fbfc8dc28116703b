package io.mullion.cli.output;

/** Whoever read standard output has gone, as {@code head} does. That ends a run, and is no failure. */
public final class ClosedPipeException extends RuntimeException {
    ClosedPipeException(Throwable cause) {
        super(cause);
    }
}
