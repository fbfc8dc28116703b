package io.mullion;

import io.mullion.internal.checkpoint.CheckpointWriter;
import io.mullion.state.CheckpointException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that is written while its job goes on, from {@link Job#beginCheckpoint}. It counts only once {@link #advance}
 * has returned true, or {@link #finish} has returned. Each is a call to the job, so one runs at a time.
 *
 * <p>If it cannot be stored, they throw {@link CheckpointException}, also when called again. The job and the earlier
 * checkpoints stay as they were. If the job ends or fails first, they throw {@link IllegalStateException}.
 */
public final class PendingCheckpoint {
    private final Job job;
    private final Runnable onDisk;

    /** Null once the checkpoint is on disk, or has been given up. */
    private @Nullable CheckpointWriter writer;

    private @Nullable CheckpointException failure;
    private boolean stored;

    PendingCheckpoint(Job job, CheckpointWriter writer, Runnable onDisk) {
        this.job = job;
        this.writer = writer;
        this.onDisk = onDisk;
    }

    /**
     * Writes keys for about this long, and tells whether the checkpoint is on disk. Call it between elements, and also
     * while there are none. With a time of zero it still gets a little further.
     */
    public boolean advance(Duration time) {
        long nanos = TimeUnit.NANOSECONDS.convert(time);
        return stored || job.calls.read(() -> work(rest -> rest.advance(nanos)));
    }

    /** Writes all that is left, and returns once the checkpoint is on disk. */
    public void finish() {
        if (!stored) {
            job.calls.read(this::workToEnd);
        }
    }

    void finishIfUnderWay() {
        if (writer != null) {
            workToEnd();
        }
    }

    private boolean workToEnd() {
        return work(rest -> {
            rest.finish();
            return true;
        });
    }

    private boolean work(Predicate<CheckpointWriter> step) {
        CheckpointWriter rest = writer;
        if (rest == null) {
            throw failure != null
                    ? failure
                    : new CheckpointException("The checkpoint has failed. Begin another.", null);
        }
        // A writer that throws has given up.
        writer = null;
        try {
            stored = step.test(rest);
        } catch (CheckpointException e) {
            failure = e;
            throw e;
        }
        if (stored) {
            onDisk.run();
        } else {
            writer = rest;
        }
        return stored;
    }

    void giveUp() {
        if (writer != null) {
            writer.giveUp();
            writer = null;
        }
    }
}
