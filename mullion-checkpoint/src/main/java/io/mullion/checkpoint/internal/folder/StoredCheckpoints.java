package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.checkpoint.MismatchException;
import io.mullion.internal.checkpoint.StoredJob;
import io.mullion.state.CheckpointException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** Finds the checkpoints in a folder, and reads the newest. It changes nothing there. */
final class StoredCheckpoints {
    private static final String PREFIX = "checkpoint-";

    private final Path folder;
    private final Attachments attachments;

    StoredCheckpoints(Path folder) {
        this.folder = folder;
        this.attachments = new Attachments(folder);
    }

    interface FileReader<R> {
        R read(CheckpointFile file) throws IOException;
    }

    NavigableSet<Long> numbers() throws IOException {
        NavigableSet<Long> numbers = new TreeSet<>();
        for (String name : Disk.names(folder)) {
            if (name.matches(PREFIX + "[1-9]\\d{0,17}")) {
                numbers.add(Long.parseLong(name.substring(PREFIX.length())));
            }
        }
        return numbers;
    }

    Path pathOf(long number) {
        return folder.resolve(PREFIX + number);
    }

    /** Makes something of the newest checkpoint, once that has been found whole. */
    <R> Optional<R> readNewest(FileReader<R> reader) {
        Path path = folder;
        boolean hasEarlier = false;
        try {
            NavigableSet<Long> numbers = numbers();
            if (numbers.isEmpty()) {
                return Optional.empty();
            }
            path = pathOf(numbers.last());
            hasEarlier = numbers.size() > 1;
            return Optional.of(reader.read(CheckpointFile.verify(path)));
        } catch (DamageException e) {
            throw new CheckpointException(
                    path + " is damaged: " + e.getMessage() + ". Put back a copy, or delete it to "
                            + (hasEarlier ? "go back to the checkpoint before it." : "start from nothing."),
                    e);
        } catch (MismatchException e) {
            throw new CheckpointException(path + " is from another definition: " + e.getMessage() + ".", null);
        } catch (CheckpointException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new CheckpointException("Cannot restore " + path + ": " + Disk.reason(e) + ".", e);
        }
    }

    /** Gives the newest checkpoint to a job, and returns it. */
    Optional<CheckpointFile> restore(CheckpointStore.Reader reader, KryoCodecs codecs) {
        codecs.endDeclarations();
        return readNewest(file -> {
            for (AttachedFile attachment : file.attachments()) {
                attachments.verify(attachment);
            }
            codecs.adopt(file.classes());
            reader.read(jobIn(file));
            return file;
        });
    }

    StoredJob jobIn(CheckpointFile file) {
        return new StoredJob() {
            @Override
            public int version() {
                return file.version();
            }

            @Override
            public long size() {
                return file.jobBytes();
            }

            @Override
            public DataInputStream open(long offset) throws IOException {
                return file.openJob(offset);
            }

            @Override
            public Attachment fetch(int index, Path target) throws IOException {
                AttachedFile attachment = file.attachments().get(index);
                attachments.copyOut(attachment, target);
                return attachment;
            }
        };
    }
}
