package io.mullion.rocksdb.internal;

import io.mullion.checkpoint.internal.folder.FolderLock;
import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A state folder that one job has locked. It is emptied when it is locked, since a job that was killed leaves its files,
 * and again when it is closed.
 *
 * <p>Invariant: nothing is created or deleted outside the subfolder {@value #OWN}. The lock's file stays, because
 * deleting it would let two jobs lock different files.
 */
final class StateFolder implements AutoCloseable {
    private static final String OWN = "mullion-state";
    private static final String WINDOW = "window-";
    private static final String LIBRARY = "library";

    private final Path own;
    private final FolderLock lock;

    private StateFolder(Path own, FolderLock lock) {
        this.own = own;
        this.lock = lock;
    }

    /** Locks and empties the folder, and loads RocksDB. */
    static StateFolder lock(Path folder) {
        Path own = folder.resolve(OWN);
        try {
            // The database may open only hours later, so what it will need is checked now.
            FolderRequirements.nameForRocksDb(own);
            FolderLock lock = FolderLock.tryToTake(own);
            if (lock == null) {
                throw new CheckpointException(
                        "Another job is keeping its state in " + folder + ". Stop it, or give each job its own folder.",
                        null);
            }
            return prepare(new StateFolder(own, lock));
        } catch (IOException e) {
            throw new CheckpointException(
                    "Cannot keep state in " + folder + ": " + FolderRequirements.causeAndCure(e) + ".", e);
        }
    }

    private static StateFolder prepare(StateFolder folder) throws IOException {
        try {
            FolderRequirements.requireSync(folder.own);
            folder.empty();
            NativeLibrary.load(folder.own.resolve(LIBRARY));
            return folder;
        } catch (IOException | RuntimeException | Error e) {
            folder.close();
            throw e;
        }
    }

    /** Returns the folder of one window definition, which need not exist. */
    Path placeOf(int window) {
        return own.resolve(WINDOW + window);
    }

    private void empty() throws IOException {
        for (Path child : Folders.list(own)) {
            if (child.getFileName().toString().matches(WINDOW + "\\d+")) {
                Folders.delete(child);
            }
        }
        Folders.deleteIfPossible(own.resolve(LIBRARY));
    }

    @Override
    public void close() {
        try {
            empty();
        } catch (IOException e) {
            // What is left costs only room. The next job begins by emptying, and reports the failure if it lasts.
        } finally {
            lock.close();
        }
    }
}
