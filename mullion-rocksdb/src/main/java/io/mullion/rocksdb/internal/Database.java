package io.mullion.rocksdb.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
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
    private static final long PAUSE_NANOS = 50_000;
    private static final int USUAL_VALUE_BYTES = 8 * 1024;

    /** A write takes at most so many times its size in a write buffer. */
    private static final int MOST_OVERHEAD = 8;

    /** Takes the entries of a scan. */
    interface Visitor {
        /** Takes one, and tells whether it wants the next. */
        boolean visit(byte[] key, byte[] value) throws IOException;
    }

    /** Hears of the writes, and throws nothing. */
    interface Observer {
        void put(Column column, byte[] key, byte[] value, int length);

        /** Is told that so many bytes are about to go to the write buffers. */
        void beforeCommit(int bytes);
    }

    /** Takes the files of the database. */
    interface FileReader {
        /** Compactions go on, so the manifest may grow beyond {@code manifestBytes}, and CURRENT may name another. */
        void read(List<Path> files, long manifestBytes) throws IOException;
    }

    private final Path place;
    private final DatabaseOptions settings;
    private final List<ColumnFamilyHandle> handles = new ArrayList<>();
    private final WriteOptions unlogged = new WriteOptions();
    private final ReadOptions plainly = new ReadOptions();
    private @Nullable RocksDB rocks;
    private @Nullable Observer observer;

    private final PendingWrites batch = new PendingWrites();

    /** RocksDB's numbers for the columns. Each is in a checkpoint's files, so none is assumed. */
    private final int[] families = new int[Column.values().length];

    /** Takes what is read, since native code is slow to create an array. */
    private final byte[] usualValue = new byte[USUAL_VALUE_BYTES];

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
                Arrays.setAll(families, column -> handles.get(column).getID());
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
        put(column, key, value, value.length);
    }

    void put(Column column, byte[] key, byte[] value, int length) throws IOException {
        open();
        batch.put(families[column.ordinal()], key, value, length);
        if (observer != null) {
            observer.put(column, key, value, length);
        }
    }

    void delete(Column column, byte[] key) throws IOException {
        open();
        batch.delete(families[column.ordinal()], key);
    }

    void commitIfLarge() throws IOException {
        if (batch.size() >= BATCH_BYTES) {
            commit();
        }
    }

    private void commit() throws IOException {
        if (batch.count() == 0) {
            return;
        }
        if (observer != null) {
            observer.beforeCommit(batch.size());
        }
        try (WriteBatch writes = batch.toBatch()) {
            open().write(unlogged, writes);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        batch.clear();
    }

    /** Returns a value, which lasts until the next is read, or null. */
    @Nullable
    ByteSource get(Column column, byte[] key) throws IOException {
        if (batch.mayContain(key)) {
            commit();
        }
        try {
            int length = open().get(handle(column), plainly, key, usualValue);
            if (length == RocksDB.NOT_FOUND) {
                return null;
            }
            return ByteSource.of(length <= usualValue.length ? usualValue : open().get(handle(column), key), length);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Visits the entries from one key up to another, excluded, or to the end. The visitor must not write to the column of
     * keys while it scans that column, since records are overwritten in place. */
    void scan(Column column, byte[] from, byte @Nullable [] to, Visitor visitor) throws IOException {
        commit();
        try (Slice bound = to == null ? null : new Slice(to);
                ReadOptions options = new ReadOptions()) {
            options.setFillCache(column != Column.KEYS).setTotalOrderSeek(true);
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

    void observe(@Nullable Observer next) {
        observer = next;
    }

    /** Has RocksDB put all writes so far into files, in the background. Returns the number of the last write. */
    long startFlush() throws IOException {
        commit();
        while (!tryToFlush(hasHadErrors())) {
            pause();
        }
        return open().getLatestSequenceNumber();
    }

    /** Gives RocksDB's threads a moment. */
    static void pause() {
        LockSupport.parkNanos(PAUSE_NANOS);
    }

    /** RocksDB refuses a flush that does not wait while it is so far behind that it takes no writes. */
    private boolean tryToFlush(boolean wait) throws IOException {
        try (FlushOptions options = new FlushOptions()) {
            open().flush(options.setWaitForFlush(wait).setAllowWriteStall(true), handles);
            return true;
        } catch (RocksDBException e) {
            if (!wait && e.getStatus() != null && e.getStatus().getCode() == Status.Code.TryAgain) {
                return false;
            }
            throw failure(e);
        }
    }

    /** After an error RocksDB may flush nothing more, and only a flush that waits tells why. */
    private boolean hasHadErrors() throws IOException {
        return property(Column.KEYS, "rocksdb.background-errors") > 0;
    }

    /** Tells whether all flushes that have been started have ended. */
    boolean isFlushed() throws IOException {
        return mostUnflushedBuffers() == 0;
    }

    /** Tells whether another full write buffer would make the writes wait. */
    boolean isBehind() throws IOException {
        return mostUnflushedBuffers() > 1;
    }

    private long mostUnflushedBuffers() throws IOException {
        long most = 0;
        for (Column column : Column.values()) {
            most = Math.max(most, property(column, "rocksdb.num-immutable-mem-table"));
        }
        if (most > 0 && hasHadErrors()) {
            tryToFlush(true);
            return 0;
        }
        return most;
    }

    /** Tells whether a commit of so many bytes is sure to start no flush. A buffer counts as full a little early. */
    boolean hasRoomFor(int bytes) throws IOException {
        for (Column column : Column.values()) {
            long filled = property(column, "rocksdb.cur-size-active-mem-table") + (long) MOST_OVERHEAD * bytes;
            if (filled > settings.bufferBytes(column) * 3 / 4) {
                return false;
            }
        }
        return true;
    }

    private long property(Column column, String name) throws IOException {
        try {
            return open().getLongProperty(handle(column), name);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /**
     * Shows the files, once a flush has put all writes up to this one into them. RocksDB deletes none meanwhile, so they
     * need no links or copies.
     */
    void showFiles(long lastWrite, FileReader reader) throws IOException {
        RocksDB database = open();
        try {
            database.disableFileDeletions();
            try {
                RocksDB.LiveFiles live = database.getLiveFiles(false);
                if (database.getLiveFilesMetaData().stream().anyMatch(file -> file.largestSeqno() > lastWrite)) {
                    throw new IOException("RocksDB has stored later writes too early. Take another checkpoint");
                }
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
        handles.forEach(ColumnFamilyHandle::close);
        if (rocks != null) {
            rocks.close();
        }
        unlogged.close();
        plainly.close();
        settings.close();
    }
}
