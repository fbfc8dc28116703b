package io.mullion.table.resume;

/** The run has obeyed a {@link StopSignal}. */
public final class StoppedException extends RuntimeException {
    public StoppedException(String where) {
        super(where);
    }
}
