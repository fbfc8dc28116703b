package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.internal.seam.Attachment;
import io.mullion.internal.seam.CheckpointInput;
import io.mullion.internal.seam.CheckpointOutput;
import io.mullion.internal.seam.CheckpointStore;
import io.mullion.internal.seam.Codecs;
import io.mullion.state.CheckpointException;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint folder that one job has locked.
 *
 * <p>Invariant: a file with a checkpoint's name was whole, with all its attachments, before it got that name. Nothing is
 * deleted until a job has started, and a checkpoint only when enough later ones are on the disk.
 */
public final class OpenFolder implements CheckpointStore.Checkpoints {
    private static final String PREFIX = "checkpoint-";
    private static final String UNFINISHED = "unfinished";

    private final Path folder;
    private final int kept;

    /** Null for a reader. */
    private final @Nullable FolderLock lock;

    private final Attachments attachments;
    private final KryoCodecs codecs = new KryoCodecs();

    /** The attachments of each checkpoint that has been looked at. */
    private final Map<Long, List<Attachment>> needs = new HashMap<>();

    private OpenFolder(Path folder, int kept, @Nullable FolderLock lock) {
        this.folder = folder;
        this.kept = kept;
        this.lock = lock;
        this.attachments = new Attachments(folder);
    }

    /** Opens a folder that a job may be using, to read its newest checkpoint, which there must be. */
    public static OpenFolder readOnly(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new CheckpointException(
                    folder + " is not a folder. Name the one in which the job keeps its checkpoints.", null);
        }
        return new OpenFolder(folder, 0, null);
    }

    /** Locks a folder. */
    public static OpenFolder open(Path folder, int kept) {
        FolderLock lock;
        try {
            lock = FolderLock.tryToTake(folder);
        } catch (IOException e) {
            throw new CheckpointException(
                    "Cannot keep checkpoints in " + folder + ": " + Disk.reason(e)
                            + ". Choose a folder that can be written.",
                    e);
        }
        if (lock == null) {
            throw new CheckpointException(
                    "Another job is using the checkpoints in " + folder + ". Stop it, or give each job its own folder.",
                    null);
        }
        return new OpenFolder(folder, kept, lock);
    }

    @Override
    public Codecs codecs() {
        return codecs;
    }

    private NavigableSet<Long> numbers() throws IOException {
        NavigableSet<Long> numbers = new TreeSet<>();
        for (String name : Disk.names(folder)) {
            if (name.matches(PREFIX + "[1-9]\\d{0,17}")) {
                numbers.add(Long.parseLong(name.substring(PREFIX.length())));
            }
        }
        return numbers;
    }

    private Path pathOf(long number) {
        return folder.resolve(PREFIX + number);
    }

    @Override
    public void restore(CheckpointStore.Reader reader) {
        codecs.endDeclarations();
        withNewest(file -> {
            for (Attachment attachment : file.attachments()) {
                attachments.verify(attachment);
            }
            read(file, reader);
        });
    }

    /** Makes something of the newest checkpoint's file, date and head. */
    public <R> R peek(Peek<R> peek) {
        List<R> made = new ArrayList<>();
        withNewest(file -> {
            try (DataInputStream data = file.openJob()) {
                made.add(peek.of(
                        file.path(), Files.getLastModifiedTime(file.path()).toInstant(), CheckpointHead.read(data)));
            }
        });
        return made.get(0);
    }

    /**
     * See {@link #peek}.
     *
     * @param <R> what it makes
     */
    public interface Peek<R> {
        /** Makes it. */
        R of(Path file, Instant takenAt, CheckpointHead head);
    }

    private interface FileReader {
        void read(CheckpointFile file) throws IOException;
    }

    private void withNewest(FileReader reader) {
        Path path = folder;
        boolean hasEarlier = false;
        try {
            NavigableSet<Long> numbers = numbers();
            if (numbers.isEmpty() && lock == null) {
                throw new CheckpointException(
                        "There is no checkpoint in " + folder
                                + ". Name the folder that the job was given, or wait for its first checkpoint.",
                        null);
            }
            if (numbers.isEmpty()) {
                return;
            }
            path = pathOf(numbers.last());
            hasEarlier = numbers.size() > 1;
            CheckpointFile file = CheckpointFile.verify(path);
            needs.put(numbers.last(), file.attachments());
            reader.read(file);
        } catch (DamageException e) {
            throw new CheckpointException(
                    path + " is damaged: " + e.getMessage() + ". Put back a copy, or delete it to "
                            + (hasEarlier ? "go back to the checkpoint before it." : "start from nothing."),
                    e);
        } catch (CheckpointException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new CheckpointException("Cannot restore " + path + ": " + Disk.reason(e) + ".", e);
        }
    }

    private void read(CheckpointFile file, CheckpointStore.Reader reader) throws IOException {
        try (DataInputStream data = file.openJob()) {
            requireNone(reader.compare(data), file);
            requireNone(codecs.adopt(file.types()), file);
            reader.read(new CheckpointInput() {
                @Override
                public DataInput data() {
                    return data;
                }

                @Override
                public Attachment fetch(Path target) throws IOException {
                    Attachment attachment = file.attachments().get(data.readInt());
                    attachments.copyOut(attachment, target);
                    return attachment;
                }
            });
        }
    }

    private static void requireNone(List<String> differences, CheckpointFile file) {
        if (!differences.isEmpty()) {
            throw new CheckpointException(
                    file.path() + " is from another definition: " + String.join("; ", differences)
                            + ". Change that back, or start from nothing in an empty folder.",
                    null);
        }
    }

    @Override
    public void take(CheckpointStore.Writer writer) {
        if (lock == null) {
            throw new CheckpointException(
                    folder + " is open only for reading. To take checkpoints, use CheckpointFolder.at.", null);
        }
        try {
            Set<Attachment> held = tidy();
            NavigableSet<Long> numbers = numbers();
            write(numbers.isEmpty() ? 1 : numbers.last() + 1, held, writer);
        } catch (IOException | RuntimeException e) {
            throw new CheckpointException(
                    "Cannot take a checkpoint in " + folder + ": " + Disk.reason(e)
                            + ". Earlier checkpoints are unharmed.",
                    e);
        } finally {
            tidyIfPossible();
        }
    }

    private void write(long number, Set<Attachment> held, CheckpointStore.Writer writer) throws IOException {
        List<Attachment> attached = new ArrayList<>();
        Disk.write(folder.resolve(UNFINISHED), sink -> {
            CheckpointFile.writeHeader(sink);
            writer.write(new CheckpointOutput() {
                @Override
                public DataOutput data() {
                    return sink.out;
                }

                @Override
                public Attachment attach(Path file, @Nullable Attachment earlier) throws IOException {
                    Attachment attachment = earlier != null && held.contains(earlier)
                            ? earlier
                            : attachments.add(file, number, attached.size());
                    sink.out.writeInt(attached.size());
                    attached.add(attachment);
                    return attachment;
                }
            });
            new CheckpointFile(pathOf(number), attached, codecs.stored()).writeEnd(sink);
        });
        attachments.sync();
        Files.move(folder.resolve(UNFINISHED), pathOf(number), StandardCopyOption.ATOMIC_MOVE);
        needs.put(number, attached);
        Disk.sync(folder);
    }

    /** Deletes what the kept checkpoints do not need, and returns the attachments that they do. */
    private Set<Attachment> tidy() throws IOException {
        Files.deleteIfExists(folder.resolve(UNFINISHED));
        NavigableSet<Long> numbers = numbers();
        if (numbers.size() > kept) {
            // The newest may have its name only in memory, if its own sync failed or its process was killed.
            Disk.sync(folder);
        }
        while (numbers.size() > kept) {
            Files.delete(pathOf(numbers.first()));
            needs.remove(numbers.pollFirst());
        }
        Set<Attachment> needed = new HashSet<>();
        for (long number : numbers) {
            needed.addAll(needsOf(number));
        }
        attachments.keepOnly(needed);
        return needed;
    }

    private List<Attachment> needsOf(long number) throws IOException {
        List<Attachment> known = needs.get(number);
        if (known == null) {
            try {
                known = CheckpointFile.verify(pathOf(number)).attachments();
            } catch (DamageException useless) {
                known = List.of();
            }
            needs.put(number, known);
        }
        return known;
    }

    private void tidyIfPossible() {
        try {
            tidy();
        } catch (IOException e) {
            // What is left costs only room. The next checkpoint begins by tidying, and reports the failure if it lasts.
        }
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.close();
        }
    }
}
