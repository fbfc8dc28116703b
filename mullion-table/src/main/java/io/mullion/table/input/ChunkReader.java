package io.mullion.table.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Cuts a stream into chunks that end with a line, unless the stream would keep it waiting for that end. */
public final class ChunkReader {
    private static final int FIRST_BYTES = 32 * 1024;
    private static final int MOST_BYTES = 1 << 20;

    /**
     * For all chunks together, however many threads there are. The rows of more would outlast a collection of the young
     * objects, and then fill the heap long after their use.
     */
    private static final long MOST_BYTES_IN_ALL =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 128);

    /** Tells whether a read may have to wait. */
    public interface Waits {
        boolean mayWait() throws IOException;
    }

    private final InputStream in;
    private final Waits waits;
    private final int mostBytes;
    private final Deque<byte[]> spares = new ArrayDeque<>();
    private int size;

    /** The start of a line that belongs to the next chunk. */
    private byte[] rest = {};

    private boolean midLine;
    private boolean ended;

    /** @param chunks how many are in memory at once */
    ChunkReader(InputStream in, Waits waits, int chunks) {
        this.in = in;
        this.waits = waits;
        this.mostBytes = (int) Math.max(FIRST_BYTES / 2, Math.min(MOST_BYTES, MOST_BYTES_IN_ALL / chunks));
        this.size = Math.min(FIRST_BYTES, mostBytes);
    }

    boolean hasEnded() {
        return ended;
    }

    boolean mayWait() throws IOException {
        return waits.mayWait();
    }

    /** Waits for one byte at most. The last chunk may be empty. */
    Chunk next() {
        var chunk = new Chunk(spares.isEmpty() ? new byte[size + ByteWords.SLACK] : spares.remove());
        System.arraycopy(rest, 0, chunk.bytes, 0, rest.length);
        chunk.length = rest.length;
        boolean goesOn = false;
        try {
            do {
                int count = in.read(chunk.bytes, chunk.length, size - chunk.length);
                ended = count < 0;
                chunk.length += Math.max(0, count);
                goesOn = !ended && !mayWait();
            } while (goesOn && chunk.length < size);
        } catch (IOException e) {
            chunk.failure = e;
            ended = true;
        }
        cut(chunk, goesOn && !ended);
        size = Math.min(2 * size, mostBytes);
        return chunk;
    }

    private void cut(Chunk chunk, boolean goesOn) {
        int end = chunk.length;
        while (end > 0 && chunk.bytes[end - 1] != '\n') {
            end--;
        }
        chunk.lastLineEnd = end;
        chunk.firstLine = midLine ? ByteWords.afterLine(chunk.bytes, 0, end) : 0;
        int kept = goesOn && end > 0 ? end : chunk.length;
        rest = Arrays.copyOfRange(chunk.bytes, kept, chunk.length);
        chunk.length = kept;
        midLine = end < kept || (midLine && kept == 0);
    }

    /** Takes back the bytes of a chunk that nothing reads any more. */
    void recycle(Chunk chunk) {
        if (chunk.bytes.length == mostBytes + ByteWords.SLACK) {
            spares.add(chunk.bytes);
        }
    }
}
