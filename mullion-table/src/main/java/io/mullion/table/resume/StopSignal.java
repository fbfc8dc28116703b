package io.mullion.table.resume;

/** A request from outside that the run stop. Unless the run listens, such a request ends the process at once. */
public interface StopSignal {
    /** From now on the process waits for the run, which must look at {@link #isRaised} often. */
    default void listen() {}

    boolean isRaised();

    /** For the checks of files, which leave nothing to store. */
    default void abandonIfRaised() {
        if (isRaised()) {
            throw new StoppedException("Stopped while checking the files.");
        }
    }
}
