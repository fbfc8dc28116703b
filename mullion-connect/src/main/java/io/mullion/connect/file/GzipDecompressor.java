package io.mullion.connect.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Decompresses the members of a gzip stream (RFC 1952), and passes over the zeros that pad them. Java's own stream cannot go on
 * after its end, and ends silently at a member whose header is damaged.
 */
final class GzipDecompressor extends Decompressor {
    private static final String DAMAGED = damage("gzip");
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int LONGEST_HEADER = 1 << 20;

    /** The two bytes of the signature and that of the only method, lowest first. */
    private static final int START = 0x088B1F;

    private static final int HAS_CHECKSUM = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;

    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private byte[] compressed = new byte[BUFFER_BYTES];

    /** The bytes from here on are kept, since a header or a trailer is read whole or not at all. */
    private int kept;

    private int at;
    private int end;
    private boolean inMember;

    GzipDecompressor(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count == 0 && length > 0) {
            at = kept;
            if (!inMember && !beginMember()) {
                return -1;
            }
            count = inflate(buffer, offset, length);
            if (count == 0 && inflater.finished()) {
                endMember();
            } else if (count == 0 && !hasByte()) {
                throw new EOFException(DAMAGED);
            }
        }
        return count;
    }

    private int inflate(byte[] buffer, int offset, int length) throws ZipException {
        try {
            inflater.setInput(compressed, at, end - at);
            int count = inflater.inflate(buffer, offset, length);
            at = end - inflater.getRemaining();
            kept = at;
            checksum.update(buffer, offset, count);
            return count;
        } catch (DataFormatException e) {
            throw new ZipException(DAMAGED);
        }
    }

    private boolean beginMember() throws IOException {
        // Zeros pad members.
        while (hasByte() && compressed[at] == 0) {
            kept = ++at;
        }
        if (at == end) {
            return false;
        }
        expect(START, 3);
        int flags = number(1);
        // The time, the level and the system.
        skipBytes(6);
        if ((flags & HAS_EXTRA) != 0) {
            skipBytes(number(2));
        }
        skipTextIf((flags & HAS_NAME) != 0);
        skipTextIf((flags & HAS_COMMENT) != 0);
        if ((flags & HAS_CHECKSUM) != 0) {
            checksum.reset();
            checksum.update(compressed, kept, at - kept);
            expect((int) checksum.getValue() & 0xFFFF, 2);
        }
        checksum.reset();
        inflater.reset();
        inMember = true;
        return true;
    }

    private void endMember() throws IOException {
        expect((int) checksum.getValue(), 4);
        expect((int) inflater.getBytesWritten(), 4);
        kept = at;
        inMember = false;
    }

    private void expect(int value, int bytes) throws IOException {
        if (number(bytes) != value) {
            throw new ZipException(DAMAGED);
        }
    }

    private void skipBytes(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            number(1);
        }
    }

    private void skipTextIf(boolean present) throws IOException {
        for (boolean more = present; more; ) {
            more = number(1) != 0;
        }
    }

    private int number(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            if (!hasByte()) {
                throw new EOFException(DAMAGED);
            }
            value |= (compressed[at++] & 0xFF) << (Byte.SIZE * i);
        }
        return value;
    }

    private boolean hasByte() throws IOException {
        while (at == end) {
            System.arraycopy(compressed, kept, compressed, 0, end - kept);
            end -= kept;
            at = end;
            kept = 0;
            if (end == LONGEST_HEADER) {
                throw new ZipException(DAMAGED);
            }
            if (end == compressed.length) {
                compressed = Arrays.copyOf(compressed, 2 * end);
            }
            int count = in.read(compressed, end, compressed.length - end);
            if (count < 0) {
                return false;
            }
            end += count;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        super.close();
    }
}
