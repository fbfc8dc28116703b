package io.mullion.connect.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.mullion.checkpoint.internal.folder.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A regular file that is open for writing, and fails once another program has removed it, replaced it or changed its
 * length. The system itself would go on taking bytes for a file that nobody can open any more.
 *
 * <p>Cost: a look at the length for each write, and one at the name for each flush.
 */
final class CheckedFile extends OutputStream {
    private final Path path;
    private final FileChannel channel;
    private final @Nullable Object identity;
    private final FileChecksum written;
    private boolean nameSynced;

    /** @param written the bytes to keep at the file's start; it takes all that follow */
    CheckedFile(Path path, FileChecksum written) throws IOException {
        this.path = path;
        this.written = written;
        // A write at a position would hide a cut that came just before it, by filling the gap with zeros.
        this.channel = FileChannel.open(path, CREATE, APPEND);
        try {
            this.identity = identityAt(path);
            channel.truncate(written.length());
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static @Nullable Object identityAt(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    /** Whether the name that it was opened by still leads to this file. */
    private boolean hasItsName() throws IOException {
        try {
            return Objects.equals(identity, identityAt(path));
        } catch (NoSuchFileException removed) {
            return false;
        }
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        requireLength();
        var buffer = ByteBuffer.wrap(bytes, offset, count);
        while (buffer.hasRemaining()) {
            int from = buffer.position();
            written.add(bytes, from, channel.write(buffer));
        }
    }

    @Override
    public void flush() throws IOException {
        if (!hasItsName()) {
            throw disturbed("removed, moved or replaced");
        }
        requireLength();
    }

    private void requireLength() throws IOException {
        if (channel.size() != written.length()) {
            throw disturbed("cut short or written to");
        }
    }

    private IOException disturbed(String how) {
        return new IOException(path.getFileName() + " was " + how + " during the run, so it is not whole."
                + " Keep other programs away from it, and run again");
    }

    /** Returns once the bytes so far, and the file's name, would survive a power cut. */
    void sync() throws IOException {
        channel.force(true);
        flush();
        if (!nameSynced) {
            syncName();
            nameSynced = true;
        }
    }

    private void syncName() throws IOException {
        try {
            Disk.sync(Objects.requireNonNull(path.toRealPath().getParent()));
        } catch (IOException e) {
            // A folder may take files from a user who may not open it.
            if (!(e.getCause() instanceof AccessDeniedException)) {
                throw e;
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
