package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one checkpoint: its head, the state of each step, and where each of those ends. Values become bytes only on the
 * job's thread, since codecs are not thread-safe, and that thread alone calls this. An executor does all else.
 *
 * <p>A failure gives the checkpoint up, and arrives as a {@link CheckpointException} unless it is an {@link Error}.
 */
public final class CheckpointWriter {
    /** The steps of a job. */
    public interface Steps {
        /** Writes each step, in order, to an output of its own. */
        void write(Supplier<CheckpointOutput> outputs) throws IOException;
    }

    private final CheckpointDraft draft;
    private final DiskQueue disk;
    private final List<CheckpointPart> parts = new ArrayList<>();

    /** How many parts are whole. */
    private int whole;

    private int attachments;
    private boolean ended;

    /** Fixes what the checkpoint holds: the job as it is now. */
    public CheckpointWriter(CheckpointDraft draft, Executor executor, CheckpointHead head, Steps steps) {
        this.draft = draft;
        this.disk = new DiskQueue(executor);
        orGiveUp(() -> {
            disk.add(draft::open);
            head.write(newPart().data());
            steps.write(this::newPart);
        });
    }

    private CheckpointPart newPart() {
        var part = new CheckpointPart(parts.size(), draft, disk, () -> attachments++);
        parts.add(part);
        return part;
    }

    /** Writes for about so many nanoseconds, but at least a little, unless the disk is behind. Tells whether all is on it. */
    public boolean advance(long nanos) {
        orGiveUp(() -> {
            long began = System.nanoTime();
            while (whole < parts.size() && !disk.isBusy()) {
                writeSome();
                if (System.nanoTime() - began >= nanos) {
                    break;
                }
            }
            boolean idle = disk.isIdle();
            disk.check();
            ended = idle && whole == parts.size();
        });
        return ended;
    }

    /** Writes all that is left, and returns when it is on disk. */
    public void finish() {
        orGiveUp(() -> {
            while (whole < parts.size()) {
                writeSome();
            }
            disk.awaitIdle();
            disk.check();
            ended = true;
        });
    }

    private void writeSome() throws IOException {
        disk.check();
        if (parts.get(whole).writeSome() && ++whole == parts.size()) {
            commit();
        }
    }

    private void commit() throws IOException {
        byte[] ends = BinaryIo.bytesOf(out -> {
            long end = parts.get(0).size();
            for (CheckpointPart step : parts.subList(1, parts.size())) {
                end += step.size();
                out.writeLong(end);
            }
        });
        draft.noteClasses();
        disk.add(() -> {
            draft.append(ends, ends.length);
            draft.commit();
            draft.close();
        });
    }

    /**
     * Writes no more, and returns when the executor has nothing left to do. A checkpoint whose last byte had been written
     * may have reached the disk all the same.
     */
    public void giveUp() {
        if (!ended) {
            ended = true;
            try {
                parts.forEach(CheckpointPart::close);
            } finally {
                disk.awaitIdle();
                draft.close();
            }
        }
    }

    private void orGiveUp(DiskQueue.Task work) {
        try {
            work.run();
        } catch (IOException | RuntimeException e) {
            giveUp();
            throw draft.failure(e);
        } catch (Error e) {
            giveUp();
            throw e;
        }
    }

    /** Throws a failure that was kept for later, if there is one. */
    public static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw failure instanceof IOException io ? io : new IOException(failure);
        }
    }
}
