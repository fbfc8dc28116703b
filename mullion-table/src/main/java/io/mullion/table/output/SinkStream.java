package io.mullion.table.output;

import io.mullion.connect.file.FileSink;
import io.mullion.time.TimestampAssigner;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Lets writers, which have their own buffers, write to the library's file sink. */
final class SinkStream extends OutputStream {
    private final FileSink<byte[]> sink;

    /** Opens the file. */
    SinkStream(FileSink<byte[]> sink) throws IOException {
        this.sink = sink;
        write(new byte[0], 0, 0);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        sink.write(Arrays.copyOfRange(bytes, offset, offset + count), TimestampAssigner.NO_TIMESTAMP);
        sink.flush();
    }

    @Override
    public void close() throws IOException {
        sink.close();
    }
}
