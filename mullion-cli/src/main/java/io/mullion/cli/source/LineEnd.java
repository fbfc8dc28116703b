package io.mullion.cli.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.Arrays;

/** The bytes of a line feed in one encoding. */
final class LineEnd {
    private static final short GZIP = 0x1F8B;
    private static final short LITTLE_ENDIAN = (short) 0xFFFE;

    private final byte[] bytes;

    LineEnd(Charset encoding) {
        if (encoding.canEncode()) {
            // The first may come with a byte-order mark.
            byte[] two = "\n\n".getBytes(encoding);
            bytes = Arrays.copyOfRange(two, "\n".getBytes(encoding).length, two.length);
        } else {
            bytes = new byte[] {'\n'};
        }
    }

    /** Whether zero bytes are part of ordinary characters, as in UTF-16. */
    boolean isWide() {
        return bytes.length > 1;
    }

    /** What must follow a file's last bytes, so that the next file starts on a line of its own. */
    byte[] missingAfter(byte[] last, FileChannel file) throws IOException {
        ByteBuffer start = ByteBuffer.allocate(Short.BYTES);
        file.read(start, 0);
        byte[] end = bytes;
        if (isWide() && start.getShort(0) == LITTLE_ENDIAN) {
            end = Arrays.copyOf(new byte[] {'\n'}, bytes.length);
        }
        boolean ended = last.length < end.length
                || Arrays.equals(last, last.length - end.length, last.length, end, 0, end.length);
        return ended || start.getShort(0) == GZIP ? new byte[0] : end;
    }
}
