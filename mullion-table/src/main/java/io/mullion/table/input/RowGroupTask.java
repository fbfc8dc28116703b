package io.mullion.table.input;

import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one row group after another on the workers, a bounded stretch at a time. Only one stretch is under way, so
 * its reader and its converter pass from thread to thread.
 */
final class RowGroupTask {
    final TypedSlice slice;

    private final TypedFile.SliceReader reader;
    private final WorkerPool workers;
    private final @Nullable SliceConverter converter;
    private final boolean needsOriginals;
    private @Nullable Future<Stretch> pending;

    /** A slice: either a plain run, or rows for the general path. */
    record Piece(@Nullable PlainRun plain, List<TypedSlice.TextRow> rows) {}

    /** Consecutive slices, and the failure that followed them, if any. */
    record Stretch(
            List<Piece> pieces, boolean endsGroup, @Nullable RuntimeException failure) {}

    RowGroupTask(TypedFile.SliceReader reader, InputSpec spec, WorkerPool workers) {
        this.reader = reader;
        this.workers = workers;
        this.slice = new TypedSlice(reader, spec);
        this.converter = workers.threads == WorkerPool.NONE ? null : workers.newConverter(slice);
        this.needsOriginals = spec.keepOriginals() || spec.badRows() != null;
    }

    /**
     * About how much of the heap a stretch may fill. Long ones let many workers run ahead, but the collector must copy
     * what waits, which does not pay while the windows take one of two cores.
     */
    static long stretchBytes(WorkerPool workers) {
        return Math.min(
                workers.threads > 2 ? 8 << 20 : 1 << 20, Runtime.getRuntime().maxMemory() / 64);
    }

    void start(int rowGroup) {
        pending = workers.submit(() -> decode(rowGroup));
    }

    /** Waits for the next stretch, and has the one after it decoded meanwhile. */
    Stretch take() {
        Stretch stretch = WorkerPool.await(Objects.requireNonNull(pending));
        pending = stretch.endsGroup ? null : workers.submit(() -> decode(-1));
        return stretch;
    }

    /** Goes on where it was, unless a row group is given. */
    private Stretch decode(int rowGroup) {
        List<Piece> pieces = new ArrayList<>();
        try {
            if (rowGroup >= 0) {
                reader.open(rowGroup);
            }
            for (long bytes = 0; bytes < stretchBytes(workers); ) {
                int rows = reader.next();
                if (rows == 0) {
                    return new Stretch(pieces, true, null);
                }
                // A slice that the filter has emptied counts too, so that the stretch ends.
                bytes += rows + add(rows, pieces);
            }
            return new Stretch(pieces, false, null);
        } catch (UnreadableFileException e) {
            return new Stretch(pieces, true, e);
        } catch (IOException e) {
            return new Stretch(pieces, true, new UncheckedIOException(e));
        }
    }

    /** Returns about how much of the heap the piece holds. */
    private long add(int rows, List<Piece> pieces) {
        if (converter != null) {
            PlainRun run = converter.convert(rows);
            if (run != null) {
                pieces.add(new Piece(run, List.of()));
                return converter.bytes();
            }
        }
        List<TypedSlice.TextRow> texts = new ArrayList<>(rows);
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            TypedSlice.TextRow text = slice.textRow(row, needsOriginals);
            texts.add(text);
            bytes += 2L * SliceConverter.STRING_BYTES + text.original().length();
            for (String cell : text.cells()) {
                bytes += cell == null ? 0 : SliceConverter.STRING_BYTES + cell.length();
            }
        }
        pieces.add(new Piece(null, texts));
        return bytes;
    }
}
