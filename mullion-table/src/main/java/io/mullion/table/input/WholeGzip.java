package io.mullion.table.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Unpacks the members of a gzip stream (RFC 1952) to its last byte, and passes over the zeros that pad them. It waits for
 * no byte while it has text to give.
 *
 * <p>Java's own stream ends silently at a member whose header is cut short or damaged, and recurses for each empty one.
 */
final class WholeGzip extends InputStream {
    private static final int BUFFER_BYTES = 64 * 1024;

    /** The two bytes of the signature and that of the only method, lowest first. */
    private static final int START = 0x088B1F;

    private static final int HAS_CHECKSUM = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;

    private final InputStream in;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private final byte[] packed = new byte[BUFFER_BYTES];
    private int at;
    private int end;
    private boolean inMember;

    WholeGzip(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count == 0 && length > 0) {
            if (!inMember && !beginMember()) {
                return -1;
            }
            count = inflate(buffer, offset, length);
            if (count == 0 && inflater.finished()) {
                endMember();
            } else if (count == 0 && !hasByte()) {
                throw new EOFException();
            }
        }
        return count;
    }

    private int inflate(byte[] buffer, int offset, int length) throws ZipException {
        try {
            inflater.setInput(packed, at, end - at);
            int count = inflater.inflate(buffer, offset, length);
            at = end - inflater.getRemaining();
            checksum.update(buffer, offset, count);
            return count;
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
    }

    private boolean beginMember() throws IOException {
        while (hasByte() && packed[at] == 0) {
            at++;
        }
        if (end < 0) {
            return false;
        }
        checksum.reset();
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
        inMember = false;
    }

    private void expect(int value, int bytes) throws IOException {
        if (number(bytes) != value) {
            throw new ZipException();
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
                throw new EOFException();
            }
            checksum.update(packed[at]);
            value |= (packed[at++] & 0xFF) << (Byte.SIZE * i);
        }
        return value;
    }

    private boolean hasByte() throws IOException {
        while (at == end) {
            at = 0;
            end = in.read(packed, 0, packed.length);
        }
        return end >= 0;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        in.close();
    }
}
