package io.mullion.table.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an input as its general parser sees them: without the plain rows, which workers have converted
 * meanwhile. Those are passed on when the parser asks for what follows the row before them, so all rows keep their
 * order.
 *
 * <p>Invariant: plain rows are taken only where the parser says that it stands between two rows, and only if they were
 * scanned by the shape that it has then. So a worker's guess, that a line starts a row, is never trusted, and neither
 * the number of threads nor the edges of chunks can change a row or a line's number.
 */
public final class ChunkedInput extends InputStream {
    /** The most that the parser gets at once while plain rows may follow. */
    private static final int MOST_FED = 8192;

    private final InputStream in;
    private final ChunkReader reader;
    private final WorkerPool workers;
    private final int depth;
    private final boolean recycles;
    private final Deque<Chunk> ahead = new ArrayDeque<>();
    private @Nullable RowParser parser;
    private WorkerPool.@Nullable Scanners scanners;
    private Consumer<PlainRun> plainRows = run -> {};
    private Chunk chunk = new Chunk(new byte[0]);
    private boolean rescanned;

    /** The parser gets the bytes from here up to {@code fedUpTo}. */
    private int at;

    private int fedUpTo;
    private int feed = MOST_FED;
    private long linesFed;
    private byte lastFed = '\n';

    /** @param recycles whether rows keep nothing of their chunk's bytes */
    public ChunkedInput(InputStream in, ChunkReader.Waits waits, WorkerPool workers, boolean recycles) {
        this.in = in;
        this.workers = workers;
        this.recycles = recycles;
        this.depth = workers.threads > 1 ? workers.threads + 1 : 1;
        this.reader = new ChunkReader(in, waits, depth + 1);
    }

    /** Says that the parser has had some text already, which starts on this line. */
    public void follow(long line, String text) {
        linesFed = line - 1 + RewindableReader.lineBreaks(text.toCharArray(), 0, text.length());
        lastFed = (byte) (text.isEmpty() ? '\n' : Math.min('~', text.charAt(text.length() - 1)));
    }

    /** Begins the fast path. Until then the reader gets every byte. */
    public void serve(RowParser general, WorkerPool.Scanners itsScanners, Consumer<PlainRun> plain) {
        parser = workers.threads == WorkerPool.NONE ? null : general;
        scanners = itsScanners;
        plainRows = plain;
        feed = 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (at == fedUpTo) {
            if (at == chunk.length && !nextChunk()) {
                return -1;
            }
            step();
        }
        int count = countLines(Math.min(fedUpTo, at + length)) - at;
        System.arraycopy(chunk.bytes, at, buffer, offset, count);
        at += count;
        return count;
    }

    /**
     * Returns how far one read goes. A decoder that fails drops all the text of its read, so a line that may be no text
     * starts a read of its own. That makes the failure come after just the rows before it.
     */
    private int countLines(int limit) {
        int lineStart = at;
        for (int i = at; i < limit; i++) {
            byte next = chunk.bytes[i];
            if (next < 0 && lineStart > at && scanners != null) {
                lastFed = chunk.bytes[lineStart - 1];
                return lineStart;
            }
            linesFed += next == '\r' || (next == '\n' && lastFed != '\r') ? 1 : 0;
            lineStart = next == '\n' || next == '\r' ? i + 1 : lineStart;
            lastFed = next;
        }
        return limit;
    }

    /** Passes on a plain run, or says which bytes the parser gets next. */
    private void step() {
        RowScanner.RowShape shape = parser == null ? null : parser.shape();
        if (at >= chunk.lastLineEnd) {
            fedUpTo = chunk.length;
            return;
        }
        if (at < chunk.firstLine) {
            fedUpTo = chunk.firstLine;
            return;
        }
        PlainRun run = parser != null && shape != null && lastFed == '\n' && parser.isBetweenRows(linesFed)
                ? runHere(shape)
                : null;
        if (parser == null || run == null) {
            fedUpTo = ByteWords.afterLine(chunk.bytes, Math.min(at + feed, chunk.lastLineEnd - 1), chunk.lastLineEnd);
            feed = Math.min(MOST_FED, 2 * feed + 1);
        } else if (run.isPlain()) {
            parser.skipLines(run.lines);
            linesFed += run.lines;
            at = run.to;
            fedUpTo = at;
            feed = 0;
            plainRows.accept(run);
        } else {
            fedUpTo = run.to;
        }
    }

    /** A chunk is scanned again once at most, so that no input takes quadratic time. */
    private @Nullable PlainRun runHere(RowScanner.RowShape shape) {
        PlainRun run = shape == chunk.shape ? chunk.runAt(at) : null;
        if (run == null && !rescanned) {
            rescanned = true;
            // An earlier scan may still be reading the bytes, which must not be recycled under it.
            chunk.runs();
            chunk.setRuns(shape, CompletableFuture.completedFuture(scan(chunk, at, shape)));
            return chunk.runAt(at);
        }
        return run;
    }

    private List<PlainRun> scan(Chunk bytes, int from, RowScanner.RowShape shape) {
        return Objects.requireNonNull(scanners).scan(bytes.bytes, from, bytes.lastLineEnd, shape);
    }

    private boolean nextChunk() throws IOException {
        if (chunk.failure != null) {
            throw chunk.failure;
        }
        if (ahead.isEmpty() && reader.hasEnded()) {
            return false;
        }
        chunk.runs();
        if (recycles) {
            reader.recycle(chunk);
        }
        // The first rows often change the shape.
        boolean first = chunk.bytes.length == 0;
        chunk = ahead.isEmpty() ? reader.next() : ahead.remove();
        at = 0;
        fedUpTo = 0;
        rescanned = false;
        RowScanner.RowShape shape = parser == null || first ? null : parser.shape();
        while (shape != null && depth > 1 && ahead.size() < depth && !reader.hasEnded() && !reader.mayWait()) {
            Chunk next = reader.next();
            next.setRuns(shape, workers.submit(() -> scan(next, next.firstLine, shape)));
            ahead.add(next);
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
