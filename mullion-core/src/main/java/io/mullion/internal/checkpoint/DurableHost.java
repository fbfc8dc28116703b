package io.mullion.internal.checkpoint;

import io.mullion.internal.seam.JobHost;
import java.io.DataInput;
import java.io.IOException;

/**
 * A host whose keys can go into a checkpoint and come out of one. It is restored once, while it is still empty: by
 * {@link #load} or by {@link #restoreKey} for each key, and then {@link #endRestore}.
 *
 * @param <T> the type of the elements
 */
public interface DurableHost<T> extends JobHost<T> {
    /** Names what {@link #save} writes. */
    default String format() {
        return KeyRecords.FORMAT;
    }

    /**
     * Writes all keys as they are now, with their wake-ups: at once, or by {@link CheckpointOutput#defer}. It changes no
     * answer, even if it fails.
     */
    void save(CheckpointOutput out) throws IOException;

    /** Reads what {@link #save} wrote. */
    default void load(CheckpointInput in) throws IOException {
        KeyRecords.readAll(in.data(), this);
    }

    /** Takes one of the {@link KeyRecords}, which every host can read. They come in no order. */
    void restoreKey(DataInput in) throws IOException;

    /** Is told that all keys have come. */
    void endRestore() throws IOException;
}
