package io.mullion.internal.checkpoint;

import java.io.DataInput;
import java.io.IOException;
import java.nio.file.Path;

/** A checkpoint that is being read. Its data and its attachments have been found whole. */
public interface CheckpointInput {
    /** Returns the version of its format. */
    int version();

    /** Returns where its bytes come from. */
    DataInput data();

    /** Reads the reference to an attachment from the data, and copies that to a new file. */
    Attachment fetch(Path target) throws IOException;
}
