package io.mullion.cli.input;

import io.mullion.cli.error.DataException;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.InputSpec;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all inputs, in order, split into fields on a thread of their own. The caller's thread converts
 * the values, which with the engine's work takes about as long.
 *
 * <p>A batch is handed over when it is full, and whenever the input would keep the parser waiting. A failure
 * arrives after all the rows before it. Only a few batches are ever in memory.
 */
public final class RowFeed implements AutoCloseable {

    private static final int QUEUED_BATCHES = 4;

    /** How often a waiting caller looks whether the thread has ended without a word. */
    private static final long PATIENCE_MILLIS = 500;

    /** The stretches in which silence is measured. */
    private static final long SILENCE_MILLIS = 20;

    private final BlockingQueue<Optional<RawRows>> queue = new ArrayBlockingQueue<>(QUEUED_BATCHES);
    private final InputReader reader;
    private final RowConverter converter;
    private final Thread thread;
    private volatile @Nullable Throwable failure;

    /** A bad value, kept until the rows before it have been taken. */
    private @Nullable DataException badValue;

    private @Nullable LongConsumer onSilence;
    private long silentNanos;

    private RowFeed(InputSpec spec, InputStream standardInput) {
        reader = new InputReader(spec, standardInput, this::put);
        converter = new RowConverter(spec);
        thread = new Thread(this::produce, "mullion-input");
        // A read from a pipe cannot be interrupted, and must not keep the process alive.
        thread.setDaemon(true);
    }

    public static RowFeed start(InputSpec spec, InputStream standardInput) {
        var feed = new RowFeed(spec, standardInput);
        feed.thread.start();
        return feed;
    }

    /**
     * From now on, {@link #next} reports the milliseconds of each stretch in which it waited for the reader, and the
     * reader for bytes. Time in which either was busy or blocked, or rows were queued, is never among them.
     */
    public void reportSilence(LongConsumer listener) {
        onSilence = listener;
    }

    /** Waits for more rows. An empty list is the end, after which it must not be called again. */
    public List<Row> next() {
        List<Row> batch = badValue == null ? convert(take()) : List.of();
        if (batch.isEmpty() && badValue != null) {
            throw badValue;
        }
        if (batch.isEmpty() && failure instanceof RuntimeException e) {
            throw e;
        }
        if (batch.isEmpty() && failure instanceof Error e) {
            throw e;
        }
        return batch;
    }

    private @Nullable RawRows take() {
        try {
            Optional<RawRows> rows;
            boolean alive;
            do {
                alive = thread.isAlive();
                rows = onSilence == null ? queue.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) : listen(onSilence);
            } while (rows == null && alive);
            return rows == null ? null : rows.orElse(null);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for input");
        }
    }

    @SuppressWarnings("NullableOptional") // Empty is the end, and null is nothing yet.
    private @Nullable Optional<RawRows> listen(LongConsumer listener) throws InterruptedException {
        Object wait = reader.currentWait();
        long start = System.nanoTime();
        Optional<RawRows> rows = queue.poll(SILENCE_MILLIS, TimeUnit.MILLISECONDS);
        if (rows == null && wait != null && wait.equals(reader.currentWait())) {
            // Much more than was asked for means that the process was stopped, and could hear nothing.
            silentNanos += Math.min(System.nanoTime() - start, TimeUnit.MILLISECONDS.toNanos(2 * SILENCE_MILLIS));
            listener.accept(silentNanos / 1_000_000);
            silentNanos %= 1_000_000;
        }
        return rows;
    }

    private List<Row> convert(@Nullable RawRows raw) {
        if (raw == null) {
            return List.of();
        }
        List<Row> batch = new ArrayList<>(raw.size);
        try {
            for (int row = 0; row < raw.size; row++) {
                batch.add(converter.convert(raw, row));
            }
        } catch (DataException e) {
            badValue = e;
        }
        reader.recycle(raw);
        return batch;
    }

    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    public String header() {
        return reader.header();
    }

    /** Complete at the end. */
    public InputNotes notes() {
        return new InputNotes(reader.emptyRows(), reader.absentFields());
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void produce() {
        try {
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
