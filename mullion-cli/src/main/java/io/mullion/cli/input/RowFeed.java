package io.mullion.cli.input;

import io.mullion.cli.row.Row;
import io.mullion.cli.spec.InputSpec;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all inputs, in order, parsed on a thread of their own while the caller works on earlier ones.
 *
 * <p>A batch is handed over when it is full, and whenever the input would keep the parser waiting. A failure
 * arrives after all the rows before it. Only a few batches are ever in memory.
 */
public final class RowFeed implements AutoCloseable {
    private static final int BATCH_ROWS = 1024;
    private static final int QUEUED_BATCHES = 8;

    private final BlockingQueue<List<Row>> queue = new ArrayBlockingQueue<>(QUEUED_BATCHES);
    private final InputReader reader;
    private final Thread thread;
    private volatile @Nullable Throwable failure;

    private RowFeed(InputSpec spec, InputStream standardInput) {
        reader = new InputReader(spec, standardInput);
        thread = new Thread(new Producer(), "mullion-input");
        // A read from a pipe cannot be interrupted, and must not keep the process alive.
        thread.setDaemon(true);
    }

    public static RowFeed start(InputSpec spec, InputStream standardInput) {
        var feed = new RowFeed(spec, standardInput);
        feed.thread.start();
        return feed;
    }

    /** Waits for more rows. An empty list is the end, after which it must not be called again. */
    public List<Row> next() {
        List<Row> batch;
        try {
            batch = queue.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for input");
        }
        if (batch.isEmpty() && failure instanceof RuntimeException e) {
            throw e;
        }
        if (batch.isEmpty() && failure instanceof Error e) {
            throw e;
        }
        return batch;
    }

    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    public String header() {
        return reader.header();
    }

    /** How many lines held only separators. Complete at the end. */
    public long emptyRows() {
        return reader.emptyRows();
    }

    /** A sentence for each field that one JSON input lacks throughout. Complete at the end. */
    public List<String> absentFields() {
        return reader.absentFields();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private final class Producer implements Runnable, InputReader.Sink {
        private List<Row> batch = new ArrayList<>(BATCH_ROWS);

        @Override
        public void run() {
            try {
                reader.readAll(this);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            // This allocates nothing of its own, since the failure may be a full heap.
            if (batch.isEmpty() || put(batch)) {
                put(List.of());
            }
        }

        @Override
        public void accept(Row row) {
            batch.add(row);
            if (batch.size() == BATCH_ROWS) {
                handOver();
            }
        }

        @Override
        public void beforeWaiting() {
            if (!batch.isEmpty()) {
                handOver();
            }
        }

        private void handOver() {
            List<Row> full = batch;
            batch = new ArrayList<>(BATCH_ROWS);
            if (!put(full)) {
                throw new CancellationException("The feed is closed");
            }
        }

        /** False if the feed has been closed. */
        private boolean put(List<Row> rows) {
            try {
                queue.put(rows);
                return true;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
