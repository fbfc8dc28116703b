package io.mullion.internal.checkpoint;

import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that a store has been asked for, and that counts only once it has been committed. Unless a method says
 * otherwise, the calls come one at a time and in order, perhaps from another thread than the job's.
 */
public interface CheckpointDraft {
    /** Makes ready for the bytes. */
    void open() throws IOException;

    /** Adds to the bytes of the job. */
    void append(byte[] bytes, int length) throws IOException;

    /** Keeps bytes that belong further on, after those that the same part has set aside before. */
    void setAside(int part, byte[] bytes, int length) throws IOException;

    /** Appends all that a part has set aside, which is something. */
    void appendAside(int part) throws IOException;

    /**
     * Adds a file as {@link CheckpointOutput#attach} says. Its index is the number of those before it. It is called on the
     * job's thread, perhaps before {@link #open} has run, and leaves the copying to {@link #commit}.
     */
    Attachment attach(Path file, @Nullable Attachment earlier) throws IOException;

    /** Notes the classes that the codecs have stored. It is called on the job's thread, after the last value. */
    void noteClasses();

    /** Makes this the newest checkpoint, and returns when it is on disk. Earlier ones are unharmed if this fails. */
    void commit() throws IOException;

    /** Removes what is no longer needed. It is the last call, whatever has failed, and may come twice. */
    void close();

    /** Words a failure of this checkpoint. Any thread may call it. */
    CheckpointException failure(Exception cause);
}
