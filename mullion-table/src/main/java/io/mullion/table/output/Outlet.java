package io.mullion.table.output;

import io.mullion.connect.ConnectorContext;
import io.mullion.table.resume.RunPosition;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A place that output goes to. Without checkpoints, it is neither saved nor committed. */
public interface Outlet extends AutoCloseable {
    /** Refuses an output that is not as the position has it. Changes nothing. */
    void open(ConnectorContext context);

    /** Lets readers see all that they may. */
    void flush();

    /** Says that nothing more will come, and that the output is whole. */
    void complete();

    /** Returns once all so far would survive a crash. */
    void save(RunPosition position);

    /** Says that a checkpoint with this position is on the disk. */
    void commit(RunPosition position);

    default RuntimeException failure(IOException e) {
        return new UncheckedIOException(e);
    }

    @Override
    void close();
}
