package io.mullion.connect.file;

import io.mullion.connect.ConnectorException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.ZipException;

/**
 * The text of a file or a pipe, which its first bytes show to be plain, gzip or zstd. It waits for no byte while it has text
 * to give.
 *
 * <p>Data that is cut short throws an {@link EOFException}, and any other fault a {@link ZipException}. Their messages give
 * the cause and the cure. The bytes may grow, so a read can be repeated after the end, and after the first of these.
 */
abstract class Decompressor extends InputStream {
    /** So many bytes tell every format. */
    static final int SIGNATURE_BYTES = 4;

    private static final byte[] GZIP = {0x1F, (byte) 0x8B};
    private static final byte[] ZSTD = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

    /** A zstd frame that holds no text. The low half of its first byte is free. */
    private static final byte[] SKIPPABLE = {0x50, 0x2A, 0x4D, 0x18};

    final InputStream in;

    Decompressor(InputStream in) {
        this.in = in;
    }

    /** Returns the text of bytes that may grow. It looks at no more of them than it needs. */
    static InputStream textOf(InputStream bytes) throws IOException {
        return open(bytes, true);
    }

    /** The same for bytes whose end is final, so that a part of a signature is data that was cut short. */
    static InputStream wholeTextOf(InputStream bytes) throws IOException {
        return open(bytes, false);
    }

    private static InputStream open(InputStream bytes, boolean grows) throws IOException {
        var in = new PushbackInputStream(bytes, SIGNATURE_BYTES);
        byte[] start = {};
        for (int next; (start.length == 0 || mayBeSignature(start)) && (next = in.read()) >= 0; ) {
            start = Arrays.copyOf(start, start.length + 1);
            start[start.length - 1] = (byte) next;
        }
        in.unread(start);
        if (begins(start, GZIP, grows ? GZIP.length : 1)) {
            return new GzipDecompressor(in);
        }
        // Ordinary text can start with the first byte of zstd's signature, or with three of a skippable frame's.
        if (begins(start, ZSTD, grows ? ZSTD.length : 2) || begins(start, SKIPPABLE, SKIPPABLE.length)) {
            return zstd(in);
        }
        return in;
    }

    /** Tells whether a whole text may be compressed data that has only just been begun. */
    static boolean mayBeSignature(byte[] text) {
        return (text.length < GZIP.length && begins(text, GZIP, 1))
                || (text.length < SIGNATURE_BYTES && (begins(text, ZSTD, 1) || begins(text, SKIPPABLE, 1)));
    }

    /** Tells whether some bytes, at least so many, are the start of a signature or all of it. */
    private static boolean begins(byte[] start, byte[] signature, int fewest) {
        int free = signature[0] == SKIPPABLE[0] ? 0x0F : 0;
        return start.length >= fewest
                && start.length <= signature.length
                && (start[0] & ~free) == signature[0]
                && Arrays.equals(start, 1, start.length, signature, 1, start.length);
    }

    /** Without the library only a read fails, so a job is not stopped by a file that merely lies beside its input. */
    private static Decompressor zstd(InputStream in) {
        try {
            return new ZstdDecompressor(in);
        } catch (LinkageError e) {
            return new Decompressor(in) {
                @Override
                public int read(byte[] buffer, int offset, int length) throws ZipException {
                    throw new ZipException(
                            "the zstd data needs the library com.github.luben:zstd-jni, which is absent or does not"
                                    + " load (" + e + "). Add it as a dependency, or decompress the file with zstd -d");
                }
            };
        }
    }

    static boolean decompresses(InputStream text) {
        return text instanceof Decompressor;
    }

    static String damage(String format) {
        return "the " + format + " data is damaged or cut short. Get a whole copy of the file";
    }

    /** Puts the name into the message of a fault, which starts with words like "the gzip data". */
    static ConnectorException damaged(String name, IOException cause) {
        String reason = Objects.requireNonNullElse(cause.getMessage(), damage("compressed"));
        int subjectEnd = reason.indexOf(" data ") + " data ".length();
        return new ConnectorException(
                "T" + reason.substring(1, subjectEnd) + "of " + name + " " + reason.substring(subjectEnd) + ".", cause);
    }

    @Override
    public final int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public abstract int read(byte[] buffer, int offset, int length) throws IOException;

    @Override
    public void close() throws IOException {
        in.close();
    }
}
