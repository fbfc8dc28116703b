package io.mullion.connect.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.ZipException;

/**
 * Stands for the first bytes of a file: their number, and the CRC-32C of their first and last kilobyte. It tells files
 * apart at a cost that does not grow with them, and so misses a change in the middle.
 */
record FileFingerprint(long length, int head, int tail) {
    static final int EDGE_BYTES = 1024;
    static final FileFingerprint EMPTY = new Builder().build();

    static FileFingerprint parse(String text) {
        String[] parts = text.split(":", -1);
        return new FileFingerprint(
                Long.parseLong(parts[0]), HexFormat.fromHexDigits(parts[1]), HexFormat.fromHexDigits(parts[2]));
    }

    /** Returns the form in a position. */
    String text() {
        return length + ":" + HexFormat.of().toHexDigits(head) + ":"
                + HexFormat.of().toHexDigits(tail);
    }

    /** Tells whether a text with this first kilobyte may be the one. */
    boolean fitsHead(byte[] start) {
        int count = (int) Math.min(length, EDGE_BYTES);
        return start.length >= count && checksum(start, count) == head;
    }

    boolean isStartOf(FileChannel file) throws IOException {
        return equals(Builder.of(file, length).build());
    }

    private static int checksum(byte[] bytes, int count) {
        var checksum = new CRC32C();
        checksum.update(bytes, 0, count);
        return (int) checksum.getValue();
    }

    /** Keeps the edges of a text that grows. */
    static final class Builder {
        private final byte[] head = new byte[EDGE_BYTES];
        private final byte[] tail = new byte[EDGE_BYTES];
        private long length;

        /** Begins with the first bytes of a file, or with none if it is shorter. */
        static Builder of(FileChannel file, long length) throws IOException {
            var edges = new Builder();
            int count = (int) Math.min(length, EDGE_BYTES);
            if (new ChannelInput(file, 0).readNBytes(edges.head, 0, count) == count
                    && new ChannelInput(file, length - count).readNBytes(edges.tail, 0, count) == count) {
                edges.length = length;
            }
            return edges;
        }

        /** Begins with the first bytes of a text, or with all that it has so far. */
        static Builder of(InputStream text, long length) throws IOException {
            var edges = new Builder();
            byte[] buffer = new byte[(int) Math.min(length, 64 * EDGE_BYTES)];
            while (edges.length < length) {
                int count = readSome(text, buffer, (int) Math.min(buffer.length, length - edges.length));
                if (count < 0) {
                    break;
                }
                edges.add(buffer, 0, count);
            }
            return edges;
        }

        private static int readSome(InputStream text, byte[] buffer, int count) throws IOException {
            try {
                return text.read(buffer, 0, count);
            } catch (EOFException | ZipException e) {
                // Whoever reads the lines will report it.
                return -1;
            }
        }

        void add(byte[] bytes, int offset, int count) {
            int had = held();
            System.arraycopy(bytes, offset, head, had, Math.min(count, EDGE_BYTES - had));
            int fresh = Math.min(count, EDGE_BYTES);
            int kept = Math.min(had, EDGE_BYTES - fresh);
            System.arraycopy(tail, had - kept, tail, 0, kept);
            System.arraycopy(bytes, offset + count - fresh, tail, kept, fresh);
            length += count;
        }

        private int held() {
            return (int) Math.min(length, EDGE_BYTES);
        }

        byte[] head() {
            return Arrays.copyOf(head, held());
        }

        FileFingerprint build() {
            return new FileFingerprint(length, checksum(head, held()), checksum(tail, held()));
        }
    }
}
