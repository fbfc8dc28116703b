package io.mullion.internal.checkpoint;

import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One of the stretches of bytes that follow each other in a checkpoint. It gathers them in chunks for the disk. A later
 * part may get bytes before its turn, when its keys change, and the store then keeps those aside and off the heap.
 */
final class CheckpointPart implements CheckpointOutput {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final int index;
    private final CheckpointDraft draft;
    private final DiskQueue disk;
    private final IntSupplier attachmentIndexes;
    private final DataOutput data = new DataOutputStream(new Chunks());
    private byte[] chunk = new byte[CHUNK_BYTES];
    private int used;
    private long sent;
    private boolean hasTurn;
    private @Nullable Remainder remainder;

    CheckpointPart(int index, CheckpointDraft draft, DiskQueue disk, IntSupplier attachmentIndexes) {
        this.index = index;
        this.draft = draft;
        this.disk = disk;
        this.attachmentIndexes = attachmentIndexes;
    }

    @Override
    public DataOutput data() {
        return data;
    }

    @Override
    public Attachment attach(Path file, @Nullable Attachment earlier) throws IOException {
        data.writeInt(attachmentIndexes.getAsInt());
        return draft.attach(file, earlier);
    }

    @Override
    public void defer(Remainder rest) {
        remainder = rest;
    }

    /** Writes a little, once all earlier parts are whole. Tells whether this one now is. */
    boolean writeSome() throws IOException {
        if (!hasTurn && sent > 0) {
            disk.add(() -> draft.appendAside(index));
        }
        hasTurn = true;
        if (remainder != null && !remainder.writeSome()) {
            return false;
        }
        close();
        send();
        return true;
    }

    /** Lets the step forget the checkpoint. */
    void close() {
        if (remainder != null) {
            remainder.close();
            remainder = null;
        }
    }

    long size() {
        return sent + used;
    }

    private void send() {
        byte[] bytes = chunk;
        int length = used;
        disk.add(hasTurn ? () -> draft.append(bytes, length) : () -> draft.setAside(index, bytes, length));
        sent += length;
        used = 0;
    }

    /** Unlike the JDK's buffers, it takes no lock for each byte. */
    private final class Chunks extends OutputStream {
        @Override
        public void write(int value) {
            makeRoom();
            chunk[used++] = (byte) value;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int done = 0; done < length; ) {
                makeRoom();
                int count = Math.min(length - done, CHUNK_BYTES - used);
                System.arraycopy(bytes, offset + done, chunk, used, count);
                used += count;
                done += count;
            }
        }

        private void makeRoom() {
            if (used == CHUNK_BYTES) {
                send();
                chunk = new byte[CHUNK_BYTES];
            }
        }
    }
}
