package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.CheckpointWriter;
import io.mullion.internal.collections.Cache;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.KeyState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that is written while the job goes on. It has two parts: the database as it was at the start, and the
 * writes of the keys that were dirty then. RocksDB flushes the first to files in the background. Each of those keys is
 * written back in a step or just before it changes, and what that puts into the database also goes into the checkpoint.
 *
 * <p>Invariant: the files are taken before any later write can be flushed. A failure waits for the next step, so that it
 * ends the checkpoint and not the job.
 *
 * <p>Cost: O(1) to start, and one write for each dirty key. The job waits only if it fills a write buffer before RocksDB
 * has flushed the last.
 */
final class UnfinishedCheckpoint<S extends KeyState> implements CheckpointOutput.Remainder, Database.Observer {
    /** Writes a dirty key to the database. */
    interface KeyWriter<S extends KeyState> {
        void writeBack(CachedKey<S> key) throws IOException;
    }

    private static final int BYTES_PER_STEP = 8 * 1024;

    private final StoredKeys<?, S> store;
    private final Database database;
    private final Cache<S> cache;
    private final KeyWriter<S> writer;
    private final CheckpointOutput out;
    private final Runnable afterClose;
    private final long lastWrite;

    private boolean filesDone;
    private boolean copying;
    private long copiedBytes;
    private long newRecords;
    private @Nullable Exception failure;

    UnfinishedCheckpoint(
            StoredKeys<?, S> store, Cache<S> cache, KeyWriter<S> writer, CheckpointOutput out, Runnable afterClose)
            throws IOException {
        this.store = store;
        this.database = store.database;
        this.cache = cache;
        this.writer = writer;
        this.out = out;
        this.afterClose = afterClose;
        // A database that is not open has no files to wait for. Any that it gets later are not for this checkpoint.
        filesDone = !database.isOpen();
        lastWrite = filesDone ? 0 : database.startFlush();
        cache.markTime();
        database.observe(this);
    }

    /** Writes a key that is about to change or to be written, if the checkpoint still needs it. */
    void preserve(CachedKey<S> key) {
        if (failure != null || !cache.isDirtySinceBeforeMark(key)) {
            return;
        }
        newRecords += key.stored ? 0 : 1;
        copying = true;
        try {
            writer.writeBack(key);
        } catch (IOException | RuntimeException e) {
            failure = e;
        } finally {
            copying = false;
        }
    }

    @Override
    public void put(Column column, byte[] key, byte[] value, int length) {
        if (copying && failure == null) {
            try {
                StoredDatabase.writePut(column, key, value, length, out.data());
                copiedBytes += 1L + key.length + length;
            } catch (IOException | RuntimeException e) {
                failure = e;
            }
        }
    }

    @Override
    public void beforeCommit(int bytes) {
        try {
            while (failure == null && !tryToTakeFiles() && !database.hasRoomFor(bytes)) {
                Database.pause();
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
    }

    private boolean tryToTakeFiles() throws IOException {
        if (!filesDone && database.isFlushed()) {
            store.saved.writeFiles(lastWrite, out);
            filesDone = true;
        }
        return filesDone;
    }

    @Override
    public boolean writeSome() throws IOException {
        CheckpointWriter.rethrow(failure);
        if (!tryToTakeFiles() || (hasKeysLeft() && database.isBehind())) {
            Database.pause();
            return false;
        }
        for (long end = copiedBytes + BYTES_PER_STEP; hasKeysLeft() && copiedBytes < end; ) {
            preserve(cache.oldestDirty());
            CheckpointWriter.rethrow(failure);
        }
        if (hasKeysLeft()) {
            return false;
        }
        StoredDatabase.writeEnd(newRecords, out.data());
        if (copiedBytes > 0 && database.isFlushed()) {
            // The next checkpoint then finds the write buffers empty, and has its files at once.
            database.startFlush();
        }
        return true;
    }

    private boolean hasKeysLeft() {
        return cache.dirtyKeys() > 0 && cache.isDirtySinceBeforeMark(cache.oldestDirty());
    }

    @Override
    public void close() {
        database.observe(null);
        afterClose.run();
    }
}
