package io.mullion.rocksdb.internal;

import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/**
 * Loads RocksDB's library, once for the process. Left to itself, RocksDB unpacks it under a new name in the temporary
 * folder and deletes it at exit, so that each killed process leaves a copy. Here the file goes as soon as it is loaded.
 */
final class NativeLibrary {
    private static boolean loaded;

    private NativeLibrary() {}

    /** Unpacks the library in a folder that the next job would empty. */
    static synchronized void load(Path scratch) throws IOException {
        if (loaded) {
            return;
        }
        try {
            loadFromEither(scratch);
            RocksDB.loadLibrary();
        } catch (UnsatisfiedLinkError e) {
            throw failure(
                    "Cannot load RocksDB's library on " + platform() + ": " + e.getMessage()
                            + ". If files may not be run from that disk, set java.io.tmpdir to a folder where they may."
                            + " Otherwise the library does not fit this platform.",
                    e);
        } catch (RuntimeException | LinkageError e) {
            // RocksDB's jar lacks this platform's file, or its loader does not know the system and fails to initialize.
            throw failure("RocksDB's jar has no library for " + platform() + ".", e);
        }
        loaded = true;
    }

    private static String platform() {
        return System.getProperty("os.name") + " (" + System.getProperty("os.arch") + ")";
    }

    private static CheckpointException failure(String cause, Throwable e) {
        return new CheckpointException(
                cause
                        + " Keep state on the heap, or run on another platform. A checkpoint of state on disk can be restored"
                        + " only on a platform where RocksDB runs.",
                e);
    }

    private static void loadFromEither(Path scratch) throws IOException {
        try {
            loadFrom(Files.createDirectories(scratch));
        } catch (UnsatisfiedLinkError refused) {
            // Disks for data are often mounted so that nothing on them can run.
            loadFrom(Files.createTempDirectory("mullion-rocksdb"));
        }
    }

    private static void loadFrom(Path folder) throws IOException {
        try {
            NativeLibraryLoader.getInstance()
                    .loadLibrary(folder.toAbsolutePath().toString());
        } finally {
            Folders.deleteIfPossible(folder);
        }
    }
}
