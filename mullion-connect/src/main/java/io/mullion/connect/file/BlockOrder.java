package io.mullion.connect.file;

import io.mullion.connect.file.FileBlock.Mark;
import io.mullion.connect.file.TrackedFile.Flag;
import io.mullion.connect.file.TrackedFile.Role;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks the next block: the series in order, and within each the files oldest first.
 *
 * <p>A writer may keep writing to a file after it has been renamed. So the successor waits until the renamed file has
 * not grown for a moment. Only then does the renamed file count as complete.
 */
final class BlockOrder {
    /** Limits the wait of a successor, since another writer may go on writing the renamed file for ever. */
    private static final int MOST_STILL_PERIODS = 10;

    /** What a step has come to. */
    enum Step {
        /** A block has been given, or something has been read or forgotten. */
        PROGRESS,
        /** The next block waits for a renamed file to be still. */
        WAITING,
        NOTHING
    }

    private final FileInputs inputs;
    private final TrackedFiles tracked;
    private final Charset charset;
    private final boolean follows;
    private final boolean grows;
    private final boolean resumes;
    private final long stillNanos;

    /** The series that may have something to give before the next scan. */
    private final Deque<Path> pending = new ArrayDeque<>();

    /**
     * @param grows whether this run or a later one will read on
     * @param resumes whether the job has checkpoints
     */
    BlockOrder(
            FileInputs inputs,
            TrackedFiles tracked,
            Charset charset,
            boolean follows,
            boolean grows,
            boolean resumes,
            Duration still) {
        this.resumes = resumes;
        this.inputs = inputs;
        this.tracked = tracked;
        this.charset = charset;
        this.follows = follows;
        this.grows = grows;
        this.stillNanos = still.toNanos();
    }

    /** Says that a scan may have found more in any series. */
    void rewind() {
        pending.clear();
        pending.addAll(tracked.series.keySet());
    }

    Step step(Consumer<FileBlock> out) throws IOException {
        for (; !pending.isEmpty(); pending.removeFirst()) {
            List<TrackedFile> files = tracked.series.getOrDefault(pending.getFirst(), List.of());
            for (int i = 0; i < files.size() && files.get(i).role == Role.READ; i++) {
                Step step = step(pending.getFirst(), files, i, out);
                if (step != Step.NOTHING) {
                    return step;
                }
            }
        }
        return Step.NOTHING;
    }

    private Step step(Path series, List<TrackedFile> files, int index, Consumer<FileBlock> out) throws IOException {
        TrackedFile file = files.get(index);
        if (file.hasUnread()) {
            give(files, index, false, out);
            return Step.PROGRESS;
        }
        if (!file.is(Flag.ENDED)) {
            TrackedFile successor = next(files, index, other -> other.seen.length() > 0);
            if (grows && successor == null && file.path != null && !file.hasUnfinishedLine()) {
                return Step.NOTHING;
            }
            long now = System.nanoTime();
            boolean still = file.is(Flag.GONE)
                    || file.is(Flag.TRUNCATED)
                    || (now - file.grewAt >= stillNanos
                            && (successor == null || now - successor.filledAt >= stillNanos));
            boolean left = file.is(Flag.GONE) || (file.path == null && inputs.nameOf(series) == null);
            if (!grows || ((successor != null || left) && still) || isPassed(series, file)) {
                end(files, index, out);
                return Step.PROGRESS;
            }
            return successor != null && now - successor.filledAt < MOST_STILL_PERIODS * stillNanos
                    ? Step.WAITING
                    : Step.NOTHING;
        }
        if (file.path == null && !isNeeded(series, files, index)) {
            forget(series, files, index, out);
            return Step.PROGRESS;
        }
        return Step.NOTHING;
    }

    /**
     * Many programs end a file without a line end. Its last line counts once a later input has text, if the file has been
     * left alone for a minute. In a job without checkpoints, a file that is named
     * before a followed file need not wait that long, if it has not grown during the run.
     */
    private boolean isPassed(Path series, TrackedFile file) {
        if (!file.hasUnfinishedLine() || file.isCutShort()) {
            return false;
        }
        boolean leading = follows && !resumes && inputs.nameOf(series) != null && file.grewAt == file.filledAt;
        if (!leading && FileScanner.isActive(file)) {
            return false;
        }
        boolean later = false;
        for (Map.Entry<Path, List<TrackedFile>> other : tracked.series.entrySet()) {
            if (later && other.getValue().get(0).seen.length() > 0) {
                return true;
            }
            later |= other.getKey().equals(series);
        }
        return false;
    }

    private static @Nullable TrackedFile next(List<TrackedFile> files, int index, Predicate<TrackedFile> test) {
        for (int i = index + 1; i < files.size() && files.get(i).role == Role.READ; i++) {
            if (test.test(files.get(i))) {
                return files.get(i);
            }
        }
        return null;
    }

    private void end(List<TrackedFile> files, int index, Consumer<FileBlock> out) throws IOException {
        TrackedFile file = files.get(index);
        TrackedFile successor = next(files, index, other -> true);
        if (file.is(Flag.TRUNCATED) && successor != null && !successor.is(Flag.BEGUN)) {
            if (file.hasUnfinishedLine()) {
                ByteBuffer rest = file.read(charset, true);
                byte[] start = new byte[rest.remaining()];
                rest.get(start);
                successor.continueLine(start);
            }
        } else {
            give(files, index, true, out);
        }
        if (file.isCutShort()) {
            if (!grows) {
                throw Decompressor.damaged(file.name, new EOFException());
            }
            tracked.losses.add("The compressed data of " + file.name + " is cut short, so its last lines are lost.");
            file.flags.add(Flag.DRAINED);
        }
        file.set(Flag.ENDED, !file.hasUnread());
        if (file.path != null) {
            file.close();
        }
    }

    private void give(List<TrackedFile> files, int index, boolean whole, Consumer<FileBlock> out) throws IOException {
        TrackedFile file = files.get(index);
        TrackedFile previous = null;
        for (TrackedFile earlier : file.is(Flag.BEGUN) ? List.<TrackedFile>of() : files.subList(0, index)) {
            previous = earlier.is(Flag.BEGUN) ? earlier : previous;
        }
        if (previous != null) {
            // A writer that goes on after a truncation writes no new byte-order mark.
            file.charset = previous.charset;
        }
        ByteBuffer lines = whole && !file.hasUnfinishedLine() ? ByteBuffer.allocate(0) : file.read(charset, whole);
        boolean ends = whole && !file.hasUnread();
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        if (lines.hasRemaining() && file.is(Flag.SPLIT)) {
            reportSplit(file, lines);
        }
        if (lines.hasRemaining() && !file.is(Flag.BEGUN)) {
            marks.add(Mark.FIRST);
            file.flags.add(Flag.BEGUN);
        }
        if (ends) {
            marks.add(Mark.END);
            file.set(Flag.SPLIT, lines.hasRemaining());
        }
        file.flags.remove(Flag.ENDED);
        if (lines.hasRemaining() || (ends && file.is(Flag.BEGUN))) {
            out.accept(new FileBlock(
                    file.id, file.name, previous == null ? 0 : previous.id, lines, charsetOf(file), marks));
        }
        if (file.path != null && !file.hasUnread() && !(follows && file.keptOpen) && !file.isCutShort()) {
            file.close();
        }
    }

    /** A file goes on after a line that was given without its end. All is well if that end is what follows. */
    private void reportSplit(TrackedFile file, ByteBuffer lines) {
        byte[] start = new byte[Math.min(lines.remaining(), Integer.BYTES)];
        lines.get(lines.position(), start);
        if (new LineEnds(charsetOf(file)).endOfLine(start, 0, start.length) > 0) {
            tracked.losses.add(
                    "A line of " + file.name + " was taken for whole at what seemed to be the file's end, but has"
                            + " since grown. It has been read as two lines.");
        }
        file.flags.remove(Flag.SPLIT);
    }

    private Charset charsetOf(TrackedFile file) {
        return Objects.requireNonNullElse(file.charset, charset);
    }

    /** The next file of a series may lack a header, so a parser must still know this one when that begins. */
    private boolean isNeeded(Path series, List<TrackedFile> files, int index) {
        if (next(files, index, other -> true) == null) {
            return inputs.nameOf(series) != null;
        }
        return files.get(index).is(Flag.BEGUN) && next(files, index, other -> other.is(Flag.BEGUN)) == null;
    }

    private void forget(Path series, List<TrackedFile> files, int index, Consumer<FileBlock> out) throws IOException {
        TrackedFile file = files.remove(index);
        if (files.isEmpty()) {
            tracked.series.remove(series);
        }
        file.close();
        if (file.is(Flag.BEGUN)) {
            out.accept(
                    new FileBlock(file.id, file.name, 0, ByteBuffer.allocate(0), charsetOf(file), Set.of(Mark.LAST)));
        }
    }
}
