package io.mullion.table.sort;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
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
        out = new DataOutputStream(new Appender());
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
        return new DataInputStream(new Cursor(start));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** These two buffer for themselves, since the JDK's buffered streams take a lock for each byte. */
    private final class Appender extends OutputStream {
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

        @Override
        public void write(int value) throws IOException {
            if (!buffer.hasRemaining()) {
                flush();
            }
            buffer.put((byte) value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0, count; done < length; done += count) {
                if (!buffer.hasRemaining()) {
                    flush();
                }
                count = Math.min(length - done, buffer.remaining());
                buffer.put(bytes, offset + done, count);
            }
        }

        @Override
        public void flush() throws IOException {
            for (buffer.flip(); buffer.hasRemaining(); ) {
                channel.write(buffer);
            }
            buffer.clear();
        }
    }

    private final class Cursor extends InputStream {
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).flip();
        private long position;

        Cursor(long position) {
            this.position = position;
        }

        private boolean fill() throws IOException {
            position += Math.max(0, channel.read(buffer.clear(), position));
            return buffer.flip().hasRemaining();
        }

        @Override
        public int read() throws IOException {
            return buffer.hasRemaining() || fill() ? buffer.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (length > 0 && !buffer.hasRemaining() && !fill()) {
                return -1;
            }
            int count = Math.min(length, buffer.remaining());
            buffer.get(bytes, offset, count);
            return count;
        }
    }
}
