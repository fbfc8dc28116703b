package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.InputNotes;
import io.mullion.table.input.RawRows;
import io.mullion.table.input.RowProcessor;
import io.mullion.table.input.WorkerPool;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all inputs, in order, read on a thread of their own. {@link WorkerPool} convert the plain rows, and the
 * caller's thread converts all others.
 *
 * <p>A batch is handed over when it is full, and whenever the input would keep the parser waiting. A failure
 * arrives after all the rows before it. Only a few batches are ever in memory.
 */
final class RowFeed implements AutoCloseable {

    private static final int QUEUED_BATCHES = 8;

    /** How long one call waits for rows. */
    private static final long SILENCE_MILLIS = 20;

    private final BlockingQueue<Optional<RawRows>> queue = new ArrayBlockingQueue<>(QUEUED_BATCHES);
    private final InputReader reader;
    private final RowProcessor processor;
    private final WorkerPool workers;
    private final Thread thread;
    private volatile @Nullable Throwable failure;

    /** A bad value, kept until the rows before it have been taken. */
    private @Nullable DataException badValue;

    /** Rows that have been taken, but for the plain ones that follow them. */
    private @Nullable RawRows beforePlain;

    private boolean ended;
    private boolean silent;

    private RowFeed(InputSpec spec, InputOpener opener, Consumer<BadRow> badRows, int threads) {
        processor = new RowProcessor(spec, badRows, "line");
        workers = processor.newWorkers(spec, threads);
        reader = new InputReader(spec, opener, this::put, workers);
        thread = new Thread(this::produce, "mullion-input");
        // A read from a pipe cannot be interrupted, and must not keep the process alive.
        thread.setDaemon(true);
    }

    /** Starts reading. The rows that are set aside go to {@code badRows}, in order, from within {@link #next}. */
    static RowFeed start(InputSpec spec, InputOpener opener, Consumer<BadRow> badRows, int threads) {
        var feed = new RowFeed(spec, opener, badRows, threads);
        feed.thread.start();
        return feed;
    }

    /** Whether the reader waited for bytes all through the last {@link #next}, with no row in hand. */
    boolean wasSilent() {
        return silent;
    }

    /** Waits a moment for rows, and may return none. Null is the end, after which it must not be called again. */
    @Nullable
    List<Row> next() {
        List<Row> batch = badValue == null && beforePlain == null ? convert(take()) : List.of();
        if (batch.isEmpty() && badValue == null && beforePlain != null) {
            batch = processor.takePlain(beforePlain, Objects.requireNonNull(beforePlain.plain));
            reader.recycle(beforePlain);
            beforePlain = null;
        }
        if (batch.isEmpty() && badValue != null) {
            throw badValue;
        }
        if (ended && failure instanceof RuntimeException e) {
            throw e;
        }
        if (ended && failure instanceof Error e) {
            throw e;
        }
        return ended ? null : batch;
    }

    private @Nullable RawRows take() {
        // The thread may have ended without a word.
        boolean alive = thread.isAlive();
        Object wait = reader.currentWait();
        silent = false;
        Optional<RawRows> rows;
        try {
            rows = queue.poll(SILENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for input");
        }
        if (rows != null) {
            ended = rows.isEmpty();
            return rows.orElse(null);
        }
        ended = !alive;
        silent = wait != null && wait.equals(reader.currentWait());
        return null;
    }

    private List<Row> convert(@Nullable RawRows raw) {
        if (raw == null) {
            if (ended && failure == null) {
                processor.end();
            } else if (ended) {
                processor.release(0);
            }
            return List.of();
        }
        List<Row> batch = new ArrayList<>(raw.size);
        try {
            for (int index = 0; index < raw.size; index++) {
                Row row = processor.take(raw, index);
                if (row != null) {
                    batch.add(row);
                }
            }
        } catch (DataException e) {
            badValue = e;
        }
        if (raw.plain == null) {
            reader.recycle(raw);
        } else {
            beforePlain = raw;
        }
        return batch;
    }

    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    String header() {
        return reader.header();
    }

    InputNotes notes() {
        return processor.notes(reader.emptyRows(), reader.titleLines(), 0, reader.absentFields());
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void produce() {
        try (workers) {
            reader.readAll();
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        try {
            offer(Optional.empty());
        } catch (OutOfMemoryError e) {
            // Even waiting for room allocates. The end of this thread says the same, only later.
        }
    }

    private void put(RawRows rows) {
        if (!offer(Optional.of(rows))) {
            throw new CancellationException("The feed is closed");
        }
    }

    /** False if the feed has been closed. */
    private boolean offer(Optional<RawRows> rows) {
        try {
            queue.put(rows);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
