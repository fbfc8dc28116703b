package io.mullion.cli.resume;

/** The run has obeyed a {@link StopSignal}, and can be resumed. */
public final class StoppedException extends RuntimeException {
    public StoppedException(String where) {
        super(where + " Run the same command to go on.");
    }
}
