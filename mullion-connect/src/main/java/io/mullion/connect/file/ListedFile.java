package io.mullion.connect.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A regular file, as a listing found it.
 *
 * @param path is absolute
 * @param name is for messages
 * @param key its device and inode, or its path on a system that tells neither
 * @param modified in microseconds since the epoch
 * @param isRecent whether it was written so lately that another write may leave that time as it is
 * @param isInput false for a file that only lies beside an input
 */
record ListedFile(Path path, String name, String key, long size, long modified, boolean isRecent, boolean isInput) {
    private static final long CLOCK_TICK_MILLIS = 50;

    /** Says that the files have changed under a scan, which is therefore to be repeated. */
    static final class ChangedException extends IOException {
        private static final long serialVersionUID = 1;

        ChangedException(String name) {
            super(name + " changes too fast to be read");
        }
    }

    /** Returns null unless there is such a regular file. */
    static @Nullable ListedFile of(Path file, boolean isInput) throws IOException {
        BasicFileAttributes found;
        try {
            found = Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        }
        if (!found.isRegularFile()) {
            return null;
        }
        Path path = FileInputs.absolute(file);
        FileTime time = found.lastModifiedTime();
        return new ListedFile(
                path,
                file.toString(),
                Objects.requireNonNullElse(found.fileKey(), path).toString(),
                found.size(),
                time.to(TimeUnit.MICROSECONDS),
                Math.abs(System.currentTimeMillis() - time.toMillis()) < CLOCK_TICK_MILLIS,
                isInput);
    }

    /** Tells whether the key stays with the file when it is renamed. */
    boolean hasIdentity() {
        return !key.equals(path.toString());
    }

    /** Opens this very file, and not another that has taken its name. */
    FileChannel open() throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(path);
        } catch (NoSuchFileException e) {
            throw new ChangedException(name);
        }
        boolean same = false;
        try {
            ListedFile now = of(path, isInput);
            same = now != null && now.key.equals(key);
        } finally {
            if (!same) {
                channel.close();
            }
        }
        if (!same) {
            throw new ChangedException(name);
        }
        return channel;
    }
}
