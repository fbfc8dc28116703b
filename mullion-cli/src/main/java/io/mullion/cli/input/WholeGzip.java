package io.mullion.cli.input;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Unpacks gzip to its last byte. Java's own stream ends silently at a member whose header is cut short or damaged. */
final class WholeGzip extends GZIPInputStream {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int TRAILER_BYTES = 8;

    private final Packed packed;

    private WholeGzip(Packed packed) throws IOException {
        super(packed, BUFFER_BYTES);
        this.packed = packed;
    }

    static InputStream open(InputStream bytes) throws IOException {
        return new WholeGzip(new Packed(bytes));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count < 0 && inf.getRemaining() + packed.singles > TRAILER_BYTES) {
            throw new EOFException();
        }
        return count;
    }

    private static final class Packed extends FilterInputStream {
        /** The bytes that were read, as headers and trailers are, one by one since the inflater was last fed. */
        long singles;

        Packed(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            singles += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            singles = count < 0 ? singles : 0;
            return count;
        }

        /** Told that nothing is available, gzip would stop between two members. */
        @Override
        public int available() {
            return 1;
        }
    }
}
