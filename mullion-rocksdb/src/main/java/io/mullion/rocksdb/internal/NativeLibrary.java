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
            loadFrom(Files.createDirectories(scratch));
        } catch (UnsatisfiedLinkError refused) {
            // Disks for data are often mounted so that nothing on them can run.
            try {
                loadFrom(Files.createTempDirectory("mullion-rocksdb"));
            } catch (UnsatisfiedLinkError e) {
                throw new CheckpointException(
                        "Cannot load RocksDB: " + e.getMessage()
                                + ". Set java.io.tmpdir to a folder whose files may be run, or keep state on the heap.",
                        e);
            }
        }
        RocksDB.loadLibrary();
        loaded = true;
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
