package io.mullion.connect;

import java.util.Map;

/**
 * Takes a job's results. All calls come from the runner's thread, and an exception from any ends the run. A sink that
 * only implements {@link #write} gets each result at least once: those after the last checkpoint come again after a
 * crash.
 *
 * <p>The contract for exactly once: a sink that is opened at a position that {@link #prepare} returned, and is then told
 * to {@link #commit} it, holds the results that were written before that position, once, and none of those after it.
 *
 * @param <T> the type of the results
 */
@FunctionalInterface
public interface Sink<T> {
    /**
     * Goes back to {@link ConnectorContext#position}, or to the start if that is empty: whatever was written after it will
     * be written again. Another source or sink may still refuse to open. So if you can, wait until {@link #commit} or
     * {@link #write} before you change what readers see.
     */
    default void open(ConnectorContext context) throws Exception {}

    /** Takes a result with its timestamp, which for a window's result is the window's last millisecond. */
    void write(T result, long timestamp) throws Exception;

    /**
     * Passes on buffered results that readers may see before a checkpoint. It is called after each round of polls, so it
     * must be cheap if nothing is new.
     */
    default void flush() throws Exception {}

    /**
     * Makes all results so far survive a crash, and returns a position, which the checkpoint stores. It is not called
     * again before that position's commit. A job without checkpoints prepares and commits just as often, and stores
     * nothing.
     */
    default Map<String, String> prepare() throws Exception {
        return Map.of();
    }

    /**
     * Publishes the results before a position, once a checkpoint with that position is on the disk. Further results
     * may have been written meanwhile, and must not be published yet. After a restart the restored position is committed
     * again, whether or not that was done before the crash.
     */
    default void commit(Map<String, String> position) throws Exception {}

    /** Is called when all sources have ended and all results are written. A last prepare and commit follow. */
    default void finish() throws Exception {}

    /** Frees what the sink holds, and commits nothing. It is the last call, also if {@link #open} has failed. */
    default void close() throws Exception {}
}
