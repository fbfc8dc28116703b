package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.ClassGeneration;
import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.checkpoint.internal.folder.Disk.Sink;
import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointDraft;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.codec.Codecs;
import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint folder that one job has locked.
 *
 * <p>Invariant: a file with a checkpoint's name was whole, with all its attachments, before it got that name. Nothing is
 * deleted until a job has started, and a checkpoint only when enough later ones are on the disk.
 */
public final class OpenFolder implements CheckpointStore.Checkpoints {
    private static final String UNFINISHED = "unfinished";

    private final Path folder;
    private final int kept;

    private final FolderLock lock;

    private final StoredCheckpoints stored;
    private final Attachments attachments;
    private final AsideFiles aside;
    private final KryoCodecs codecs = new KryoCodecs();

    /** The attachments of each checkpoint that has been looked at. */
    private final Map<Path, List<AttachedFile>> needs = new HashMap<>();

    private OpenFolder(Path folder, int kept, FolderLock lock) {
        this.folder = folder;
        this.kept = kept;
        this.lock = lock;
        this.stored = new StoredCheckpoints(folder);
        this.attachments = new Attachments(folder);
        this.aside = new AsideFiles(folder);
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

    @Override
    public void restore(CheckpointStore.Reader reader) {
        stored.restore(reader, codecs).ifPresent(file -> needs.put(file.path(), file.attachments()));
    }

    @Override
    public CheckpointDraft draft() {
        return new Draft();
    }

    private final class Draft implements CheckpointDraft {
        private final List<OfferedFile> offered = new ArrayList<>();
        private Set<AttachedFile> held = Set.of();
        private List<ClassGeneration> classes = List.of();
        private long number;
        private @Nullable Sink sink;

        @Override
        public void open() throws IOException {
            held = tidy();
            NavigableSet<Long> numbers = stored.numbers();
            number = numbers.isEmpty() ? 1 : numbers.last() + 1;
            sink = new Sink(folder.resolve(UNFINISHED));
            CheckpointFile.writeHeader(sink);
        }

        private Sink sink() {
            return Objects.requireNonNull(sink);
        }

        @Override
        public void append(byte[] bytes, int length) throws IOException {
            sink().out.write(bytes, 0, length);
        }

        @Override
        public void setAside(int part, byte[] bytes, int length) throws IOException {
            aside.append(part, bytes, length);
        }

        @Override
        public void appendAside(int part) throws IOException {
            aside.moveTo(part, sink().out);
        }

        @Override
        public Attachment attach(Path file, @Nullable Attachment earlier) throws IOException {
            OfferedFile offer = new OfferedFile(file, earlier);
            offered.add(offer);
            return offer;
        }

        @Override
        public void noteClasses() {
            classes = codecs.stored();
        }

        @Override
        public void commit() throws IOException {
            List<AttachedFile> attached = new ArrayList<>();
            for (OfferedFile offer : offered) {
                attached.add(offer.store(attachments, held, number, attached.size()));
            }
            try (Sink file = sink()) {
                CheckpointFile.writeEnd(file, attached, classes);
                file.sync();
            }
            attachments.sync();
            Files.move(folder.resolve(UNFINISHED), stored.pathOf(number), StandardCopyOption.ATOMIC_MOVE);
            needs.put(stored.pathOf(number), attached);
            Disk.sync(folder);
        }

        @Override
        public void close() {
            try {
                for (OfferedFile offer : offered) {
                    offer.close();
                }
                if (sink != null) {
                    sink.close();
                }
                tidy();
            } catch (IOException e) {
                // What is left costs only room. The next checkpoint begins by tidying, and reports the failure if it
                // lasts.
            }
        }

        @Override
        public CheckpointException failure(Exception cause) {
            return new CheckpointException(
                    "Cannot take a checkpoint in " + folder + ": " + Disk.reason(cause)
                            + ". Earlier checkpoints are unharmed.",
                    cause);
        }
    }

    /** Deletes what the kept checkpoints do not need, and returns the attachments that they do. */
    private Set<AttachedFile> tidy() throws IOException {
        Files.deleteIfExists(folder.resolve(UNFINISHED));
        aside.deleteAll();
        NavigableSet<Long> numbers = stored.numbers();
        if (numbers.size() > kept) {
            // The newest may have its name only in memory, if its own sync failed or its process was killed.
            Disk.sync(folder);
        }
        while (numbers.size() > kept) {
            Files.delete(stored.pathOf(numbers.first()));
            needs.remove(stored.pathOf(numbers.first()));
            numbers.pollFirst();
        }
        Set<AttachedFile> needed = new HashSet<>();
        for (long number : numbers) {
            needed.addAll(needsOf(number));
        }
        attachments.keepOnly(needed);
        return needed;
    }

    private List<AttachedFile> needsOf(long number) throws IOException {
        List<AttachedFile> known = needs.get(stored.pathOf(number));
        if (known == null) {
            try {
                known = CheckpointFile.verify(stored.pathOf(number)).attachments();
            } catch (DamageException useless) {
                known = List.of();
            }
            needs.put(stored.pathOf(number), known);
        }
        return known;
    }

    @Override
    public void close() {
        lock.close();
    }
}
