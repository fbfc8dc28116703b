package io.mullion.table.resume;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/** The length and CRC-32C of the bytes written to it. That tells an accident, not a forgery. */
public final class Fingerprint extends OutputStream {
    private static final int BUFFER_BYTES = 256 * 1024;

    private final CRC32C checksum = new CRC32C();
    private long length;

    /** Reads a file to its end, or to a limit. */
    public static Fingerprint of(String file, long limit, StopSignal stop) {
        var print = new Fingerprint();
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            int read;
            while ((read = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, limit - print.length))) > 0) {
                stop.abandonIfRaised();
                print.write(buffer, 0, read);
            }
        } catch (IOException e) {
            throw new DataException("Cannot read " + file + ": " + Text.reason(e) + ".", e);
        }
        return print;
    }

    /** The length in what {@link #text} returned. */
    public static long lengthOf(String text) {
        return Long.parseLong(text.substring(0, text.indexOf(':')));
    }

    @Override
    public void write(int b) {
        checksum.update(b);
        length++;
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        checksum.update(bytes, offset, count);
        length += count;
    }

    long length() {
        return length;
    }

    /** The form in a {@link RunPosition}. */
    public String text() {
        return length + ":" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
