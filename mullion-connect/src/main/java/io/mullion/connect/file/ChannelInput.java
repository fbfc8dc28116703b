package io.mullion.connect.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads a file from some place up to a limit that can be raised. It neither moves nor closes the channel. */
final class ChannelInput extends InputStream {
    private final FileChannel file;
    private long position;
    private long limit = Long.MAX_VALUE;

    ChannelInput(FileChannel file, long position) {
        this.file = file;
        this.position = position;
    }

    void limit(long end) {
        limit = end;
    }

    long remaining() {
        return limit - position;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = remaining() <= 0
                ? -1
                : file.read(ByteBuffer.wrap(buffer, offset, (int) Math.min(length, remaining())), position);
        position += Math.max(count, 0);
        return count;
    }
}
