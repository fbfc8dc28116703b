package io.mullion.internal.checkpoint;

import io.mullion.internal.codec.Codecs;
import io.mullion.state.CheckpointStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What a {@link CheckpointStorage} really is. */
public interface CheckpointStore extends CheckpointStorage {
    /** Takes the checkpoints for one job, and keeps others out until that closes them. */
    Checkpoints open();

    /** Returns the folder that new checkpoints go to, if there is one. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** The checkpoints of one job. Each failure is a {@link CheckpointException}. */
    interface Checkpoints extends AutoCloseable {
        /** Returns the codecs, whose stored classes each checkpoint lists. */
        Codecs codecs();

        /** Gives the newest checkpoint to a reader, if there is one. */
        void restore(Reader reader);

        /** Returns a new checkpoint, without waiting for the disk. The one before must have been closed. */
        CheckpointDraft draft();

        @Override
        void close();
    }

    /** Reads a stored job. */
    interface Reader {
        /** Reads it. The codecs have taken over its classes by then. */
        void read(StoredJob job) throws IOException;
    }
}
