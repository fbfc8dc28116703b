package io.mullion.checkpoint.internal.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other jobs out of a folder. The operating system frees it when the process ends, however that happens. */
public final class FolderLock implements AutoCloseable {
    /** Closing any channel to a file frees the whole process's lock on it, so a second job must not even open one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /** Creates the folder if need be, and locks it. Returns null if another job has it. */
    public static @Nullable FolderLock tryToTake(Path folder) throws IOException {
        if (!folder.isAbsolute() && !Files.exists(folder)) {
            requireWorkingFolder();
        }
        Disk.createFolder(folder);
        Path real = folder.toRealPath();
        if (!HELD.add(real)) {
            return null;
        }
        FolderLock lock = null;
        try {
            FileChannel channel =
                    FileChannel.open(real.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                lock = channel.tryLock() == null ? null : new FolderLock(real, channel);
            } finally {
                if (lock == null) {
                    channel.close();
                }
            }
            return lock;
        } finally {
            if (lock == null) {
                HELD.remove(real);
            }
        }
    }

    /** The JDK would put question marks for the characters that the locale lacks, and so create another folder. */
    private static void requireWorkingFolder() throws IOException {
        if (System.getProperty("user.dir").indexOf('\uFFFD') >= 0) {
            throw new IOException("the working folder's path has characters that the locale's encoding lacks, so a"
                    + " relative path needs another locale, such as LC_ALL=C.UTF-8");
        }
    }

    @Override
    public void close() {
        if (channel.isOpen()) {
            try {
                channel.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                HELD.remove(folder);
            }
        }
    }
}
