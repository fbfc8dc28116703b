package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.input.TypedRows;
import io.mullion.table.input.UnreadableFileException;
import io.mullion.table.spec.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input in one of the {@link TypedFormats}. It is read from its end, so what is no plain file is first copied to
 * one.
 */
final class TypedInput {
    private final String name;
    private final InputStream bytes;
    private final @Nullable Path file;
    private long skipped;

    /** @param file null unless it holds the very bytes */
    TypedInput(String name, InputStream bytes, @Nullable Path file) {
        this.name = name;
        this.bytes = bytes;
        this.file = file;
    }

    void read(Dialect.Format format, TypedRows rows) throws IOException {
        try (FileChannel channel = file != null ? FileChannel.open(file) : temporaryFile()) {
            if (file == null) {
                copyTo(channel);
            }
            long size = file == null ? 0 : channel.size();
            rows.read(name, TypedFormats.open(format, channel), share -> skipTo((long) (size * share)));
        } catch (UnreadableFileException e) {
            throw new DataException(name + ": " + e.getMessage(), e);
        } catch (UncheckedIOException e) {
            throw new DataException(
                    "Cannot read " + name + ": " + Text.reason(Objects.requireNonNull(e.getCause())) + ".", e);
        }
    }

    private FileChannel temporaryFile() {
        try {
            return FileChannel.open(
                    Files.createTempFile("mullion-", ".input"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw noRoom(e);
        }
    }

    private void copyTo(FileChannel channel) throws IOException {
        OutputStream out = Channels.newOutputStream(channel);
        byte[] buffer = new byte[1 << 16];
        for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
            try {
                out.write(buffer, 0, count);
            } catch (IOException e) {
                throw noRoom(e);
            }
        }
    }

    private DataException noRoom(IOException e) {
        return new DataException(
                "Cannot copy " + name + " to a temporary file: " + Text.reason(e)
                        + ". Name an uncompressed file instead, or set TMPDIR to a folder with room.",
                e);
    }

    /** The stream's position is what shows a run's progress. */
    private void skipTo(long position) {
        try {
            bytes.skipNBytes(position - skipped);
            skipped = position;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
