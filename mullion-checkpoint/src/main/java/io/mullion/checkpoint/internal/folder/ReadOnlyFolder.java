package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.internal.checkpoint.CheckpointDraft;
import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.checkpoint.StoredJobReader;
import io.mullion.internal.codec.Codecs;
import io.mullion.state.CheckpointException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A checkpoint folder that a job may be using, opened without its lock. There must be a checkpoint in it. */
public final class ReadOnlyFolder implements CheckpointStore.Checkpoints {
    private final Path folder;
    private final StoredCheckpoints stored;
    private final KryoCodecs codecs = new KryoCodecs();

    /** Refuses what is not a folder. */
    public ReadOnlyFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new CheckpointException(
                    folder + " is not a folder. Name the one in which the job keeps its checkpoints.", null);
        }
        this.folder = folder;
        this.stored = new StoredCheckpoints(folder);
    }

    /**
     * Makes something of a checkpoint's file, date and head.
     *
     * @param <R> what it makes
     */
    public interface Peek<R> {
        /** Makes it. */
        R of(Path file, Instant takenAt, CheckpointHead head);
    }

    /** Reads only the start of the newest checkpoint. */
    public <R> R peek(Peek<R> peek) {
        return stored.readNewest(file -> {
                    try (var job = new StoredJobReader(stored.jobIn(file), List.of())) {
                        return peek.of(
                                file.path(),
                                Files.getLastModifiedTime(file.path()).toInstant(),
                                job.head());
                    }
                })
                .orElseThrow(this::none);
    }

    private CheckpointException none() {
        return new CheckpointException(
                "There is no checkpoint in " + folder
                        + ". Name the folder that the job was given, or wait for its first checkpoint.",
                null);
    }

    @Override
    public Codecs codecs() {
        return codecs;
    }

    @Override
    public void restore(CheckpointStore.Reader reader) {
        if (stored.restore(reader, codecs).isEmpty()) {
            throw none();
        }
    }

    @Override
    public CheckpointDraft draft() {
        throw new CheckpointException(
                folder + " is open only for reading. To take checkpoints, use CheckpointFolder.at.", null);
    }

    @Override
    public void close() {}
}
