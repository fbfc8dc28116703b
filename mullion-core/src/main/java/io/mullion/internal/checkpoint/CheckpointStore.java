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

        /** Takes a checkpoint. When this returns it is on disk, and if this fails the earlier ones are as they were. */
        void take(Writer writer);

        @Override
        void close();
    }

    /** Writes a job. */
    interface Writer {
        /** Writes it. */
        void write(CheckpointOutput out) throws IOException;
    }

    /** Reads what a {@link Writer} wrote. */
    interface Reader {
        /** Reads it. The codecs have taken over its classes by then. */
        void read(StoredJob job) throws IOException;
    }
}
