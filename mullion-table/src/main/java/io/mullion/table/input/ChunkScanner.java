package io.mullion.table.input;

import io.mullion.table.row.ColumnBatch;
import io.mullion.table.spec.InputSpec;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the lines of a chunk into runs that are plain and runs that are not, and converts the plain runs. For one thread
 * at a time.
 */
final class ChunkScanner {
    /** A batch of so many stays in the processor's cache. */
    private static final int BATCH_ROWS = 4096;

    /** Handing over a run costs more than the general parser takes for fewer lines. */
    private static final int FEWEST_LINES = 16;

    private final InputSpec spec;
    private final PlainConverter converter;
    private final CharsetDecoder decoder;
    private final List<PlainRun> runs = new ArrayList<>();
    private CharBuffer decoded = CharBuffer.allocate(1024);
    private RowScanner.@Nullable RowShape shape;
    private @Nullable RowScanner scanner;
    private PlainRun run = new PlainRun();

    /** By row of the batch, where its text starts and ends. Empty unless late rows are to be written. */
    private int[] originals = {};

    ChunkScanner(InputSpec spec, PlainConverter converter) {
        this.spec = spec;
        this.converter = converter;
        this.decoder = spec.dialect().encoding().newDecoder();
    }

    /** Scans whole lines, on the guess that the first starts a row. */
    List<PlainRun> scan(byte[] bytes, int from, int end, RowScanner.RowShape by) {
        if (scanner == null || by != shape) {
            shape = by;
            scanner = by.newScanner(converter.spans);
        }
        runs.clear();
        for (int at = from; at < end; ) {
            ColumnBatch batch = newBatch(bytes, Math.min(BATCH_ROWS, (end - at) / 2 + 1));
            beginRun(at, batch);
            while (at < end && !batch.isFull()) {
                at = scanSome(scanner, bytes, at, end, batch);
            }
            endRun(at);
            converter.endBatch(batch);
        }
        return List.copyOf(runs);
    }

    private ColumnBatch newBatch(byte[] bytes, int rows) {
        var batch = new ColumnBatch(spec.columns(), rows);
        if (spec.keepOriginals()) {
            int[] spans = new int[2 * rows];
            Charset charset = spec.dialect().encoding();
            batch.setOriginals(row -> new String(bytes, spans[2 * row], spans[2 * row + 1] - spans[2 * row], charset));
            originals = spans;
        }
        return batch;
    }

    /** A short loop that is called often is compiled once, and early. A long one would be compiled twice. */
    private int scanSome(RowScanner rows, byte[] bytes, int from, int end, ColumnBatch batch) {
        RowScanner.Spans spans = converter.spans;
        int at = from;
        for (int left = 32; left > 0 && at < end && !batch.isFull(); left--) {
            int next = rows.scan(bytes, at, end);
            int row = batch.size();
            if (rows.lines > 0 && (!spans.beyondAscii || isText(bytes, at, next)) && take(rows, bytes, batch)) {
                run.lines += rows.lines;
                if (originals.length > 0) {
                    originals[2 * row] = spans.from;
                    originals[2 * row + 1] = spans.to;
                }
            } else {
                endRun(at);
                leave(at, next);
                beginRun(next, batch);
            }
            at = next;
        }
        return at;
    }

    private boolean take(RowScanner rows, byte[] bytes, ColumnBatch batch) {
        if (rows.content == RowScanner.Content.ROW) {
            return converter.convert(rows.fieldBytes(bytes), batch, run);
        }
        run.unmatched += rows.content == RowScanner.Content.UNMATCHED ? 1 : 0;
        return true;
    }

    private boolean isText(byte[] bytes, int from, int to) {
        if (decoded.capacity() < to - from) {
            decoded = CharBuffer.allocate(2 * (to - from));
        }
        return decoder.reset()
                .decode(ByteBuffer.wrap(bytes, from, to - from), decoded.clear(), true)
                .isUnderflow();
    }

    private void beginRun(int at, ColumnBatch batch) {
        run = new PlainRun();
        run.from = at;
        run.batch = batch;
        run.firstRow = batch.size();
    }

    private void endRun(int at) {
        run.to = at;
        if (run.lines >= FEWEST_LINES) {
            runs.add(run);
        } else if (at > run.from) {
            leave(run.from, at);
        }
    }

    /** Leaves some lines to the general parser. */
    private void leave(int from, int to) {
        if (runs.isEmpty() || runs.get(runs.size() - 1).isPlain()) {
            var other = new PlainRun();
            other.from = from;
            runs.add(other);
        }
        runs.get(runs.size() - 1).to = to;
    }
}
