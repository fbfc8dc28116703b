package io.mullion.internal.user;

import io.mullion.internal.seam.Failure;
import io.mullion.windows.Window;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the failure of a step downstream of a collector. The function in between may catch it, as code that skips bad
 * elements does, but that step's state is then half changed, and the job must fail all the same.
 */
public final class DownstreamFailure {
    private @Nullable Failure failure;

    /** Starts without a failure. */
    public DownstreamFailure() {}

    /** Keeps a failure, unless there is an earlier one, and returns the one to throw. */
    public Failure keep(Exception exception, @Nullable Object key, @Nullable Window window) {
        if (failure == null) {
            failure = Failure.of(exception, key, window);
        }
        return failure;
    }

    /** Throws the failure, if there is one. */
    public void check() {
        if (failure != null) {
            throw failure;
        }
    }
}
