package io.mullion.internal.checkpoint;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A checkpoint that is being written. */
public interface CheckpointOutput {
    /** Returns where its bytes go. */
    DataOutput data();

    /** Counts the bytes that have gone there. */
    long size() throws IOException;

    /**
     * Adds a file, and writes a reference to it into the data.
     *
     * @param earlier what an earlier checkpoint returned for the same bytes, if any. While that copy is kept, it is
     *     shared
     */
    Attachment attach(Path file, @Nullable Attachment earlier) throws IOException;
}
