package io.mullion.rocksdb.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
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

    /** Takes the entries of a scan. */
    interface Visitor {
        /** Takes one, and tells whether it wants the next. */
        boolean visit(byte[] key, byte[] value) throws IOException;
    }

    /** Takes the files of a snapshot. */
    interface SnapshotReader {
        /** Compactions go on, so the manifest may grow beyond {@code manifestBytes}, and CURRENT may name another. */
        void read(List<Path> files, long manifestBytes) throws IOException;
    }

    private final Path place;
    private final DatabaseOptions settings;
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
        this.settings = new DatabaseOptions(windows);
        unlogged.setDisableWAL(true);
    }

    /** Returns the folder of the files. Any that are put there before the first use are opened. */
    Path folder() throws IOException {
        Path folder = place.resolve("live");
        try {
            Files.createDirectories(folder);
            return folder;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    boolean isOpen() {
        return rocks != null;
    }

    RocksDB open() throws IOException {
        if (rocks == null) {
            Path folder = folder();
            try {
                FolderRequirements.requireSync(folder);
                rocks = RocksDB.open(
                        settings.database, FolderRequirements.nameForRocksDb(folder), settings.columns, handles);
            } catch (IOException | RocksDBException e) {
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

    /** Visits the entries from one key up to another, excluded, or to the end. It does not see the visitor's writes. */
    void scan(Column column, byte[] from, byte @Nullable [] to, Visitor visitor) throws IOException {
        commit();
        try (Slice bound = to == null ? null : new Slice(to);
                ReadOptions options = new ReadOptions()) {
            options.setFillCache(column != Column.KEYS);
            if (bound != null) {
                options.setIterateUpperBound(bound);
            }
            try (RocksIterator entries = open().newIterator(handle(column), options)) {
                entries.seek(from);
                while (entries.isValid() && visitor.visit(entries.key(), entries.value())) {
                    entries.next();
                }
                entries.status();
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Shows files that hold all writes so far. RocksDB deletes none meanwhile, so they need no links or copies. */
    void snapshot(SnapshotReader reader) throws IOException {
        commit();
        RocksDB database = open();
        try {
            database.disableFileDeletions();
            try {
                RocksDB.LiveFiles live = database.getLiveFiles(true);
                Path folder = folder();
                // Each name starts with a slash.
                List<Path> files = live.files.stream()
                        .map(name -> folder.resolve(name.substring(1)))
                        .sorted()
                        .toList();
                reader.read(files, live.manifestFileSize);
            } finally {
                database.enableFileDeletions();
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Says that the state folder is at fault, and what to do. */
    IOException failure(Exception e) {
        return new IOException(
                "Cannot use the state in " + place + ": " + FolderRequirements.causeAndCure(e)
                        + ", and start the job again",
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
        settings.close();
    }
}
