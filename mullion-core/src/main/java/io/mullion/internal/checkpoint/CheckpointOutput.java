package io.mullion.internal.checkpoint;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The part of a checkpoint that one step writes, on the job's thread. */
public interface CheckpointOutput {
    /** Returns where its bytes go. */
    DataOutput data();

    /**
     * Adds a file, and writes a reference to it into the data. The file may then be deleted, but must not change.
     *
     * @param earlier what an earlier checkpoint returned for the same bytes, if any. While that copy is kept, it is
     *     shared
     */
    Attachment attach(Path file, @Nullable Attachment earlier) throws IOException;

    /** Leaves the rest of the step's data to be written while the job goes on. It is the step's last call. */
    void defer(Remainder rest);

    /** What a step has yet to write of the state that it had when the checkpoint began. It may write at any time. */
    interface Remainder {
        /** Writes a little, and tells whether that was the last. It is called between two calls to the job. */
        boolean writeSome() throws IOException;

        /** Is told, once, that all has been written or that the checkpoint has been given up. */
        void close();
    }
}
