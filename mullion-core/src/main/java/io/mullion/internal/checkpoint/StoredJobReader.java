package io.mullion.internal.checkpoint;

import java.io.Closeable;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;

/** Reads the head of a stored job, in any version, and then the state of its steps in their order. */
public final class StoredJobReader implements CheckpointInput, Closeable {
    private final StoredJob job;
    private final CheckpointHead head;
    private DataInputStream data;

    /** Reads the head. Version 1 needs the names of the inputs, where they are known, to tell where each ends. */
    public StoredJobReader(StoredJob job, Collection<String> inputNames) throws IOException {
        this.job = job;
        DataInputStream opened = job.open(0);
        data = opened;
        try {
            head = job.version() == 1 ? Version1Head.read(data, inputNames) : CheckpointHead.read(data);
        } catch (IOException | RuntimeException e) {
            try (opened) {
                throw e;
            }
        }
    }

    /** Returns the head. */
    public CheckpointHead head() {
        return head;
    }

    @Override
    public int version() {
        return job.version();
    }

    @Override
    public DataInput data() {
        return data;
    }

    @Override
    public Attachment fetch(Path target) throws IOException {
        return job.fetch(data.readInt(), target);
    }

    /** Passes over the state of the step that comes next. */
    public void skip(int step) throws IOException {
        StepSignature skipped = head.steps().get(step);
        if (job.version() == 1 && !skipped.isWindow()) {
            Version1Bounds.skip(skipped, data);
            return;
        }
        long end = job.version() == 1 ? Version1Bounds.endOfWindow(job, head, step) : endOf(step);
        data.close();
        data = job.open(end);
    }

    private long endOf(int step) throws IOException {
        try (DataInputStream ends =
                job.open(job.size() - (long) Long.BYTES * (head.steps().size() - step))) {
            return ends.readLong();
        }
    }

    @Override
    public void close() throws IOException {
        data.close();
    }
}
