package io.mullion;

import io.mullion.internal.seam.Failure;

/**
 * Says that a job could not answer a question about its state, as when a function threw. The job is unchanged, and goes on.
 * The cause is the original exception.
 */
public final class QueryFailedException extends RuntimeException {
    QueryFailedException(Failure failure) {
        super(
                "There is no answer" + JobFailedException.place(failure.key(), failure.window())
                        + ", but the job goes on: " + failure.getCause(),
                failure.getCause());
        if (getCause() instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
    }
}
