package io.mullion.cli.output;

import io.mullion.cli.resume.RunPosition;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A place that output goes to. Without checkpoints, none of the methods that concern them is called. */
public interface Outlet extends AutoCloseable {
    /** Lets readers see all that they may. */
    void flush();

    /** Says that nothing more will come, and that the output is whole. */
    void complete();

    /** Returns once all so far would survive a crash. */
    void save(RunPosition position);

    /** Says that the checkpoint of the last {@link #save} or {@link #verify} is on the disk. */
    default void checkpointed() {}

    /** Refuses an output that is not as the position has it. Changes nothing. */
    void verify(RunPosition position);

    /** Drops what was written after a verified position. */
    default void resume() {}

    default RuntimeException failure(IOException e) {
        return new UncheckedIOException(e);
    }

    @Override
    void close();
}
