package io.mullion.internal.seam;

import io.mullion.windows.Window;
import org.jspecify.annotations.Nullable;

/** Carries an exception out of a job, with the key and the window that were being handled. */
public final class Failure extends RuntimeException {
    private final transient @Nullable Object key;
    private final transient @Nullable Window window;

    private Failure(@Nullable Throwable cause, @Nullable Object key, @Nullable Window window) {
        super(String.valueOf(cause), cause, false, false);
        this.key = key;
        this.window = window;
    }

    /** Wraps an exception, unless it already has the key and window of a place nearer to its cause. */
    public static Failure of(Exception exception, @Nullable Object key, @Nullable Window window) {
        if (exception instanceof Failure failure) {
            return failure.key != null ? failure : new Failure(failure.getCause(), key, window);
        }
        return new Failure(exception, key, window);
    }

    /** Returns the key, if one was being handled. */
    public @Nullable Object key() {
        return key;
    }

    /** Returns the window, if one was being handled. */
    public @Nullable Window window() {
        return window;
    }
}
