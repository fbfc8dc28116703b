package io.mullion;

import io.mullion.internal.seam.Failure;
import io.mullion.windows.Window;
import org.jspecify.annotations.Nullable;

/** Says that a function, a callback or an element has made a job fail. Its cause is the original exception. */
public final class JobFailedException extends RuntimeException {
    private final transient @Nullable Object key;
    private final transient @Nullable Window window;

    private JobFailedException(@Nullable Throwable cause, @Nullable Object key, @Nullable Window window) {
        super("The job failed" + place(key, window) + ": " + cause, cause);
        this.key = key;
        this.window = window;
    }

    static String place(@Nullable Object key, @Nullable Window window) {
        return (key == null || key == NoKey.NONE ? "" : " for the key " + key)
                + (window == null ? "" : " in " + window);
    }

    static JobFailedException of(Exception exception) {
        if (exception instanceof Failure failure) {
            if (failure.getCause() instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            Object key = failure.key() == NoKey.NONE ? null : failure.key();
            return new JobFailedException(failure.getCause(), key, failure.window());
        }
        return of(Failure.of(exception, null, null));
    }

    /** Reports what ended a live job. Each caller gets an exception of its own, with its own stack. */
    static JobFailedException report(Throwable failure) {
        if (!(failure instanceof JobFailedException first)) {
            return new JobFailedException(failure, null, null);
        }
        JobFailedException again = new JobFailedException(first.getCause(), first.key, first.window);
        for (Throwable suppressed : first.getSuppressed()) {
            again.addSuppressed(suppressed);
        }
        return again;
    }

    /** Returns the key that was being handled, or null if none was. */
    public @Nullable Object key() {
        return key;
    }

    /**
     * Returns the window that was being handled, or null if none was. For an element that was being added to several
     * windows at once, it is the newest of them.
     */
    public @Nullable Window window() {
        return window;
    }
}
