package io.mullion.rocksdb;

import io.mullion.rocksdb.internal.RocksHosts;
import io.mullion.state.StateBackend;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Keeps a job's keys, buffers and timers on disk, behind a cache on the heap. Give the result to {@code
 * JobOptions.withStateBackend}. It changes no answer, and its checkpoints also restore on the heap.
 *
 * <p>The folder is created if need be, and one job at a time can use it. It is scratch space: only a checkpoint
 * outlives the job. Nothing in it is touched but the subfolder {@code mullion-state}.
 */
public final class RocksDbBackend {
    /** The size of a state is an estimate, and a firing needs room too. */
    private static final int HEAP_SHARE = 8;

    private RocksDbBackend() {}

    /** Uses an eighth of the largest heap as the cache. */
    public static StateBackend at(Path folder) {
        return at(folder, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }

    /**
     * Uses about so many bytes of the heap as the cache. The job's windows have equal shares, and each caches at least
     * one key.
     */
    public static StateBackend at(Path folder, long cacheBytes) {
        Objects.requireNonNull(folder, "folder");
        if (cacheBytes < 1) {
            throw new IllegalArgumentException("A cache cannot have " + cacheBytes + " bytes. Give it at least 1.");
        }
        return new RocksHosts(folder, cacheBytes);
    }
}
