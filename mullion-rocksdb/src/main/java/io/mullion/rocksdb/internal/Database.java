package io.mullion.rocksdb.internal;

import io.mullion.checkpoint.internal.folder.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Checkpoint;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * The RocksDB of one window definition. It is opened on first use, so a job that fits its cache has none.
 *
 * <p>Invariant: a read sees every earlier write. Writes wait in a batch, and only {@link #commit} and reads touch the
 * disk. So a caller can change the batch and its own fields together, and a commit that fails loses nothing. There is
 * no write-ahead log: after a crash, the state comes from a checkpoint.
 */
@SuppressWarnings("EnumOrdinal") // The handles are in the order of the columns.
final class Database implements AutoCloseable {
    private static final int BATCH_BYTES = 64 * 1024;
    private static final int HASH_BITS = 17;

    /** Takes the rows of a scan. */
    interface Visitor {
        /** Takes one, and tells whether it wants the next. */
        boolean visit(byte[] key, byte[] value) throws IOException;
    }

    private final Path place;
    private final DatabaseOptions tuning;
    private final List<ColumnFamilyHandle> handles = new ArrayList<>();
    private final WriteOptions unlogged = new WriteOptions();
    private @Nullable RocksDB rocks;

    private WriteBatch batch = new WriteBatch();
    private long batchBytes;

    /** The hashes of the keys in the batch. A look-up of any other need not commit. */
    private final BitSet batchKeys = new BitSet();

    /** Prepares a database that has a folder to itself, and its share of the memory of so many. */
    Database(Path place, int windows) {
        this.place = place;
        this.tuning = new DatabaseOptions(windows);
        unlogged.setDisableWAL(true);
    }

    /** Returns the folder of the files. Any that are put there before the first use are opened. */
    Path folder() throws IOException {
        try {
            return Files.createDirectories(place.resolve("live"));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    boolean isOpen() {
        return rocks != null;
    }

    RocksDB open() throws IOException {
        if (rocks == null) {
            try {
                rocks = RocksDB.open(tuning.database, folder().toString(), tuning.columns, handles);
            } catch (RocksDBException e) {
                throw failure(e);
            }
        }
        return rocks;
    }

    private ColumnFamilyHandle handle(Column column) throws IOException {
        open();
        return handles.get(column.ordinal());
    }

    void put(Column column, byte[] key, byte[] value) throws IOException {
        try {
            batch.put(handle(column), key, value);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        noteWrite(key, value.length);
    }

    void delete(Column column, byte[] key) throws IOException {
        try {
            batch.delete(handle(column), key);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        noteWrite(key, 0);
    }

    private void noteWrite(byte[] key, int valueBytes) {
        batchKeys.set(hash(key));
        batchBytes += 1L + key.length + valueBytes;
    }

    private static int hash(byte[] key) {
        return (Arrays.hashCode(key) * 0x9E3779B9) >>> (Integer.SIZE - HASH_BITS);
    }

    void commitIfLarge() throws IOException {
        if (batchBytes >= BATCH_BYTES) {
            commit();
        }
    }

    private void commit() throws IOException {
        if (batchBytes == 0) {
            return;
        }
        try {
            open().write(unlogged, batch);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        if (batchBytes > 16 * BATCH_BYTES) {
            // Clearing would keep the memory of one huge value.
            batch.close();
            batch = new WriteBatch();
        }
        batch.clear();
        batchKeys.clear();
        batchBytes = 0;
    }

    byte @Nullable [] get(Column column, byte[] key) throws IOException {
        if (batchKeys.get(hash(key))) {
            commit();
        }
        try {
            return open().get(handle(column), key);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Visits the rows from one key up to another, excluded, or to the end. It does not see the visitor's writes. */
    void scan(Column column, byte[] from, byte @Nullable [] to, Visitor visitor) throws IOException {
        commit();
        try (Slice bound = to == null ? null : new Slice(to);
                ReadOptions options = new ReadOptions()) {
            options.setFillCache(column != Column.KEYS);
            if (bound != null) {
                options.setIterateUpperBound(bound);
            }
            try (RocksIterator rows = open().newIterator(handle(column), options)) {
                rows.seek(from);
                while (rows.isValid() && visitor.visit(rows.key(), rows.value())) {
                    rows.next();
                }
                rows.status();
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Returns a new folder with links to files that hold all writes so far. The caller deletes it. */
    Path snapshot() throws IOException {
        commit();
        Path folder = place.resolve("snapshot");
        Folders.delete(folder);
        try (Checkpoint checkpoint = Checkpoint.create(open())) {
            checkpoint.createCheckpoint(folder.toString());
        } catch (RocksDBException e) {
            throw failure(e);
        }
        return folder;
    }

    /** Says that the state folder is at fault, and what to do. */
    IOException failure(Exception e) {
        String reason = e instanceof RocksDBException ? String.valueOf(e.getMessage()) : Disk.reason(e);
        return new IOException(
                "Cannot use the state in " + place + ": " + reason
                        + ". Make room on that disk or choose another folder, and start the job again",
                e);
    }

    @Override
    public void close() {
        batch.close();
        handles.forEach(ColumnFamilyHandle::close);
        if (rocks != null) {
            rocks.close();
        }
        unlogged.close();
        tuning.close();
    }
}
