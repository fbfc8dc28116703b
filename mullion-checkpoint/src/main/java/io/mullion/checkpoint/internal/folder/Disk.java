package io.mullion.checkpoint.internal.folder;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Writes that survive a power cut, and checksums. */
public final class Disk {
    static final int BUFFER_BYTES = 64 * 1024;

    /** The texts of EINVAL and ENOTSUP. The JDK does not pass on the numbers. */
    private static final List<String> UNSUPPORTED = List.of("Invalid argument", "Operation not supported");

    private Disk() {}

    /** A new file that is being written. */
    static final class Sink implements Closeable {
        final DataOutputStream out;
        private final FileChannel channel;
        private final CRC32C checksum = new CRC32C();

        Sink(Path file) throws IOException {
            this.channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            this.out = new DataOutputStream(new BufferedOutputStream(
                    new CheckedOutputStream(Channels.newOutputStream(channel), checksum), BUFFER_BYTES));
        }

        long position() throws IOException {
            out.flush();
            return channel.position();
        }

        /** Returns the checksum of all bytes so far. */
        int checksum() throws IOException {
            out.flush();
            return (int) checksum.getValue();
        }

        /** Returns when all bytes so far are on the disk. */
        void sync() throws IOException {
            out.flush();
            channel.force(true);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    /** Returns the checksum of the next so many bytes, or of all that are left. */
    static int checksum(InputStream in, long length) throws IOException {
        CRC32C checksum = new CRC32C();
        byte[] buffer = new byte[BUFFER_BYTES];
        long left = length;
        for (int read; (read = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length))) > 0; left -= read) {
            checksum.update(buffer, 0, read);
        }
        return (int) checksum.getValue();
    }

    /**
     * Returns when the names in a folder are on the disk. Only POSIX systems can open a folder, or need to.
     *
     * @return false if the file system cannot sync a folder, as some network and shared ones cannot. It then stores
     *     names in its own time, and there is nothing more to ask of it.
     */
    public static boolean sync(Path folder) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
            return true;
        } catch (IOException e) {
            if (UNSUPPORTED.stream().anyMatch(reason(e)::startsWith)) {
                return false;
            }
            throw new IOException("cannot sync the folder " + folder + ": " + reason(e), e);
        }
    }

    static void createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            sync(parent);
        }
    }

    static List<String> names(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Puts a failure into words, without a full stop. Several of the JDK's have only a file's name as their message. */
    public static String reason(Exception e) {
        if (e instanceof FileSystemException failure && failure.getReason() == null) {
            String what = e instanceof AccessDeniedException
                    ? "permission denied"
                    : e instanceof NoSuchFileException
                            ? "no such file"
                            : e instanceof FileAlreadyExistsException
                                    ? "a file is in the way"
                                    : e.getClass().getSimpleName();
            return failure.getFile() + ": " + what;
        }
        boolean plain = e instanceof IOException && e.getMessage() != null;
        return (plain ? String.valueOf(e.getMessage()) : e.toString()).replaceFirst("\\.$", "");
    }
}
