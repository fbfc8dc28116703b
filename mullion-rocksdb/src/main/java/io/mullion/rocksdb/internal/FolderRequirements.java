package io.mullion.rocksdb.internal;

import io.mullion.checkpoint.internal.folder.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDBException;

/** Checks what RocksDB needs of a folder, and finds the cure for a folder's failure. */
final class FolderRequirements {
    /** Neither the JDK nor RocksDB passes on the system's error number, but both pass on its text. */
    private static final List<String> FULL = List.of("No space left", "quota exceeded", "not enough space");

    /** Whether the JDK gives a name beyond ASCII to the system as RocksDB does. Windows takes no bytes from the JDK. */
    private static final boolean NAMES_AGREE =
            File.separatorChar != '/' || "UTF-8".equals(System.getProperty("sun.jnu.encoding"));

    private FolderRequirements() {}

    /** RocksDB cannot work in a folder. The message has the cause and the cure. */
    private static final class UnsuitableFolderException extends IOException {
        private static final long serialVersionUID = 1;

        UnsuitableFolderException(String message) {
            super(message);
        }
    }

    /**
     * Returns the name by which RocksDB finds a folder. RocksDB takes names in JNI's modified UTF-8, which has other
     * bytes than the file system for each character beyond U+FFFF. A relative name avoids those of the working folder.
     */
    static String nameForRocksDb(Path folder) throws IOException {
        for (Path path : List.of(folder.toAbsolutePath(), folder)) {
            if (path.toString().chars().allMatch(c -> c < 0x80 || (NAMES_AGREE && !Character.isSurrogate((char) c)))) {
                return path.toString();
            }
        }
        String fault = NAMES_AGREE
                ? "an emoji or another character beyond U+FFFF"
                : "a character beyond ASCII, unless the locale is a UTF-8 one";
        throw new UnsuitableFolderException("RocksDB cannot open a path that has " + fault
                + ". Give a path without one, which may be a symbolic link to this folder");
    }

    /** RocksDB syncs its folder whenever it opens or flushes, and has no setting that lets it do without. */
    static void requireSync(Path folder) throws IOException {
        if (!Disk.sync(folder)) {
            throw new UnsuitableFolderException("its file system cannot sync a folder, which RocksDB needs."
                    + " Choose a folder on another file system, such as a local disk");
        }
    }

    /** Returns a failure's cause and then its cure, without a last full stop. */
    static String causeAndCure(Exception e) {
        String cause = e instanceof RocksDBException ? String.valueOf(e.getMessage()) : Disk.reason(e);
        if (e instanceof UnsuitableFolderException) {
            return cause;
        }
        boolean full = FULL.stream().anyMatch(cause::contains);
        return cause + (full ? ". Make room on that disk" : ". Remove that cause") + " or choose another folder";
    }
}
