package io.mullion.cli.run;

import io.mullion.Job;
import io.mullion.table.output.Result;
import io.mullion.table.row.Row;
import io.mullion.windows.WindowListener;
import org.jspecify.annotations.Nullable;

/**
 * Observes a run, on the run's thread, and changes no result. After a resume it sees only what is new. A run
 * without watchers pays for none of these calls.
 */
public interface Watcher extends AutoCloseable {
    /** Returns what is to be told of each window, if anything. At most one watcher of a run has a listener. */
    default @Nullable WindowListener listener() {
        return null;
    }

    /** The job has started, and has had no row from this process. */
    default void started(Job job) {}

    /**
     * A row has been read. It reaches the windows next, unless the run {@linkplain
     * io.mullion.cli.spec.RunSpec#waitsForTheEnd waits for the end}.
     *
     * @param sequence its partition, or 0. Each has an order and a watermark of its own
     */
    default void read(Row row, int sequence) {}

    /** The watermark rises, and what is then due fires next. The last is {@code Long.MAX_VALUE}. */
    default void watermark(long watermark) {}

    default void written(Result result) {}

    /** The row that was last given to the windows is in none, since all of its own have expired. */
    default void late(Row row) {}

    /** The outputs are complete, or a signal has ended a run that has no other end. */
    default void ended(RunSummary summary) {}

    /** Always the last call, also after a failure. */
    @Override
    default void close() {}
}
