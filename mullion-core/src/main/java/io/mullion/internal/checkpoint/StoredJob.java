package io.mullion.internal.checkpoint;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;

/** The part of a checkpoint that the core wrote. Its bytes and its attachments have been found whole. */
public interface StoredJob {
    /** The version of the format that this release writes. */
    int VERSION = 2;

    /** Returns the version of its format. */
    int version();

    /** Counts its bytes. */
    long size();

    /** Opens its bytes from an offset on. Others may follow them. */
    DataInputStream open(long offset) throws IOException;

    /** Copies the attachment with this index to a new file. */
    Attachment fetch(int index, Path target) throws IOException;
}
