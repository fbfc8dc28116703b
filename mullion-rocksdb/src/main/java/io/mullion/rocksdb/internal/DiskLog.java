package io.mullion.rocksdb.internal;

import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * A log whose older entries are numbered chunks in the database, and whose newest are a tail of bytes on the heap. An
 * element becomes bytes as it arrives, so the cache knows exactly what it holds, and a class that cannot be stored shows
 * at once. Chunks are entries of their own, since RocksDB would join merge operands into one value in native memory.
 *
 * <p>Invariant: between calls the tail is shorter than {@value #CHUNK_BYTES} bytes.
 *
 * <p>Cost: O(1) to append, which reads and rewrites nothing. Joining copies the later log, a chunk at a time.
 */
final class DiskLog<T> implements Log<T> {
    static final int CHUNK_BYTES = 32 * 1024;

    private static final byte[] NO_TAIL = {};

    private final Logs<T> logs;
    private final long id;
    private int chunks;
    private byte[] tail = NO_TAIL;
    private int tailSize;

    DiskLog(Logs<T> logs, long id, int chunks) {
        this.logs = logs;
        this.id = id;
        this.chunks = chunks;
    }

    @Override
    public void append(T element, long tag) {
        try {
            ByteSink entry = logs.encode(element, tag);
            entry.copyTo(tailWithRoomFor(entry.size()), tailSize);
            extendTail(entry.size());
        } catch (IOException e) {
            throw unchecked(e);
        }
    }

    private void appendEntries(byte[] bytes, int size) throws IOException {
        System.arraycopy(bytes, 0, tailWithRoomFor(size), tailSize, size);
        extendTail(size);
    }

    private byte[] tailWithRoomFor(int more) {
        if (more > tail.length - tailSize) {
            setTail(Arrays.copyOf(tail, Math.max(tailSize + more, 2 * tailSize)));
        }
        return tail;
    }

    private void setTail(byte[] bytes) {
        logs.tailBytes += bytes.length - tail.length;
        tail = bytes;
    }

    private void extendTail(int more) throws IOException {
        tailSize += more;
        if (tailSize >= CHUNK_BYTES) {
            storeTail();
        }
    }

    /** Makes the tail a chunk. */
    void storeTail() throws IOException {
        if (tailSize > 0) {
            logs.putChunk(id, chunks, Arrays.copyOf(tail, tailSize));
            chunks++;
            dropTail();
            logs.commitIfLarge();
        }
    }

    private void dropTail() {
        setTail(NO_TAIL);
        tailSize = 0;
    }

    void writeReference(DataOutput out) throws IOException {
        out.writeLong(id);
        out.writeInt(chunks);
    }

    @Override
    public Entries<T> read() {
        Entries<T> entries = new Entries<>(16);
        try {
            logs.readChunks(id, chunks, chunk -> logs.decode(ByteSource.of(chunk), entries));
            logs.decode(ByteSource.of(tail, tailSize), entries);
        } catch (IOException e) {
            throw unchecked(e);
        }
        return entries;
    }

    @Override
    public void replace(Entries<T> entries) {
        drop();
        for (int i = 0; i < entries.size(); i++) {
            append(entries.element(i), entries.tag(i));
        }
    }

    @Override
    public void join(Log<T> later) {
        DiskLog<T> other = (DiskLog<T>) later;
        try {
            logs.readChunks(other.id, other.chunks, chunk -> appendEntries(chunk, chunk.length));
            appendEntries(other.tail, other.tailSize);
        } catch (IOException e) {
            throw unchecked(e);
        }
        other.drop();
    }

    @Override
    public void drop() {
        try {
            logs.deleteChunks(id, chunks);
        } catch (IOException e) {
            throw unchecked(e);
        }
        chunks = 0;
        dropTail();
    }

    private static UncheckedIOException unchecked(IOException e) {
        return new UncheckedIOException(String.valueOf(e.getMessage()), e);
    }
}
