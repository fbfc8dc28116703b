package io.mullion.rocksdb.internal;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * The logs of one window definition: how their entries are encoded, where their chunks lie, and how much of the heap
 * their tails take. As a {@link Storage} it refers to a log by its id, having first stored its tail.
 */
final class Logs<T> implements Storage<T> {
    /** Takes the chunks of a log, in order. */
    interface ChunkReader {
        void read(byte[] chunk) throws IOException;
    }

    /** Writes logs without storing their tails. What it writes is good only for measuring. */
    final Storage<T> forMeasuring = new Measuring();

    private final Database database;
    private final Codecs codecs;
    private final Codec<T> elements;
    private final ByteSink entry = new ByteSink();

    long nextId;

    /** The heap that all tails take. */
    long tailBytes;

    Logs(HostSpec<T> spec, Database database) {
        this.database = database;
        this.codecs = Objects.requireNonNull(spec.codecs());
        this.elements = codecs.codec(spec.elementType());
    }

    Log<T> create() {
        return new DiskLog<>(this, nextId++, 0);
    }

    /** Returns the bytes of an entry, which last until the next call. */
    ByteSink encode(T element, long tag) throws IOException {
        DataOutput out = entry.restart();
        out.writeBoolean(tag != Entries.NO_TAG);
        if (tag != Entries.NO_TAG) {
            out.writeLong(tag);
        }
        elements.write(element, out);
        return entry;
    }

    void decode(ByteSource in, Entries<T> into) throws IOException {
        while (in.available() > 0) {
            long tag = in.readBoolean() ? in.readLong() : Entries.NO_TAG;
            into.append(elements.read(in), tag);
        }
    }

    private static byte[] keyOf(long id, int chunk) {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(id)
                .putInt(chunk)
                .array();
    }

    void putChunk(long id, int index, byte[] chunk) throws IOException {
        database.put(Column.LOGS, keyOf(id, index), chunk);
    }

    void readChunks(long id, int count, ChunkReader reader) throws IOException {
        if (count == 0) {
            return;
        }
        int[] left = {count};
        database.scan(Column.LOGS, keyOf(id, 0), keyOf(id, count), (key, chunk) -> {
            reader.read(chunk);
            return --left[0] > 0;
        });
        if (left[0] > 0) {
            throw database.failure(new IOException("part of a buffer is missing"));
        }
    }

    void deleteChunks(long id, int count) throws IOException {
        for (int index = 0; index < count; index++) {
            database.delete(Column.LOGS, keyOf(id, index));
            database.commitIfLarge();
        }
    }

    void commitIfLarge() throws IOException {
        database.commitIfLarge();
    }

    @Override
    public <V> Codec<V> codec(StoredType<V> type) {
        return codecs.codec(type);
    }

    @Override
    public void writeLog(Log<T> log, DataOutput out) throws IOException {
        ((DiskLog<T>) log).storeTail();
        forMeasuring.writeLog(log, out);
    }

    @Override
    public Log<T> readLog(DataInput in) throws IOException {
        return new DiskLog<>(this, in.readLong(), in.readInt());
    }

    private final class Measuring implements Storage<T> {
        @Override
        public <V> Codec<V> codec(StoredType<V> type) {
            return Logs.this.codec(type);
        }

        @Override
        public void writeLog(Log<T> log, DataOutput out) throws IOException {
            ((DiskLog<T>) log).writeReference(out);
        }

        @Override
        public Log<T> readLog(DataInput in) throws IOException {
            return Logs.this.readLog(in);
        }
    }
}
