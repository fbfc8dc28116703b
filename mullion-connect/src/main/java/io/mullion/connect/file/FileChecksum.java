package io.mullion.connect.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32C;

/** The length of a file, and the CRC-32C of its bytes from some place on. It detects accidents, not forgeries. */
final class FileChecksum {
    private static final int BUFFER_BYTES = 256 * 1024;

    final long from;

    private final CRC32C checksum = new CRC32C();
    private long length;

    FileChecksum(long from) {
        this.from = from;
        this.length = from;
    }

    /** Reads a file from one place up to another, or to its end. */
    static FileChecksum of(Path file, long from, long to, BooleanSupplier stopping) throws IOException {
        var sum = new FileChecksum(from);
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            for (int read; (read = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, to - sum.length))) > 0; ) {
                if (stopping.getAsBoolean()) {
                    throw new CancellationException("Stopped while checking the files.");
                }
                sum.add(buffer, 0, read);
            }
        }
        return sum;
    }

    /** Returns the length in what {@link #text} returned. */
    static long lengthIn(String text) {
        return Long.parseLong(text.substring(0, text.indexOf(':')));
    }

    void add(byte[] bytes, int offset, int count) {
        checksum.update(bytes, offset, count);
        length += count;
    }

    long length() {
        return length;
    }

    /** Returns the form in a position. */
    String text() {
        return length + ":" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
