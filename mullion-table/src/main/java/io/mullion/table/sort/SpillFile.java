package io.mullion.table.sort;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary file that is appended to and read at many places through one descriptor.
 *
 * <p>On Unix it loses its name as soon as it is open, so not even a killed process leaves it behind.
 */
final class SpillFile implements Closeable {
    private static final int BUFFER_BYTES = 16 * 1024;

    private final FileChannel channel;
    private final DataOutputStream out;

    SpillFile(Path folder) throws IOException {
        channel = FileChannel.open(Files.createTempFile(folder, "mullion-", ".sort"), READ, WRITE, DELETE_ON_CLOSE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES));
    }

    DataOutput out() {
        return out;
    }

    /** Makes all that was written readable, and returns its length. */
    long flush() throws IOException {
        out.flush();
        return channel.position();
    }

    DataInput readFrom(long start) {
        return new DataInputStream(new BufferedInputStream(new Cursor(start), BUFFER_BYTES));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private final class Cursor extends InputStream {
        private long position;

        Cursor(long position) {
            this.position = position;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = channel.read(ByteBuffer.wrap(buffer, offset, length), position);
            position += Math.max(0, count);
            return count;
        }
    }
}
