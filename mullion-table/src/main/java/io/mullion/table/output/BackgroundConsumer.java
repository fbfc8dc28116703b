package io.mullion.table.output;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives items to a consumer in order, on a thread of its own. The thread starts with the first full batch, so a short
 * output needs no thread. Only one thread may call these methods. It may use the consumer's state between
 * {@link #await} and the next {@link #accept}.
 *
 * <p>A batch is full by its count or by its bytes, so large items do not fill the heap.
 */
final class BackgroundConsumer<T> implements Consumer<T>, AutoCloseable {
    private static final int BATCH = 1024;
    private static final long BATCH_BYTES = 512 * 1024;
    private static final int BATCHES_AHEAD = 4;

    private final Consumer<T> consumer;
    private final ToLongFunction<T> heapBytes;
    private final Deque<CompletableFuture<Void>> ahead = new ArrayDeque<>();
    private List<T> batch = new ArrayList<>();
    private long batchBytes;
    private @Nullable ExecutorService thread;

    /** The consumer's failure. A future allocates when it fails, so in a full heap it would never complete. */
    private volatile @Nullable Throwable failure;

    BackgroundConsumer(Consumer<T> consumer, ToLongFunction<T> heapBytes) {
        this.consumer = consumer;
        this.heapBytes = heapBytes;
    }

    /** May throw what the consumer threw at an earlier item. The items between the two are then lost. */
    @Override
    public void accept(T item) {
        batch.add(item);
        batchBytes += heapBytes.applyAsLong(item);
        if (batch.size() == BATCH || batchBytes >= BATCH_BYTES) {
            handOver();
        }
    }

    private void handOver() {
        List<T> full = batch;
        batch = new ArrayList<>(full.size());
        batchBytes = 0;
        awaitAllBut(BATCHES_AHEAD - 1);
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(work -> {
                var writer = new Thread(work, "mullion-output");
                writer.setDaemon(true);
                // A batch keeps its own failure. The pool's can only be a full heap, which others report.
                writer.setUncaughtExceptionHandler((failed, e) -> {});
                return writer;
            });
        }
        ahead.add(CompletableFuture.runAsync(() -> consumeUnlessFailed(full), thread));
    }

    private void consumeUnlessFailed(List<T> items) {
        try {
            if (failure == null) {
                items.forEach(consumer);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    private void awaitAllBut(int batches) {
        joinAllBut(batches);
        Throwable failed = failure;
        if (failed != null) {
            joinAllBut(0);
            failure = null;
            clearBatch();
            if (failed instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failed;
        }
    }

    private void joinAllBut(int batches) {
        while (ahead.size() > batches) {
            ahead.removeFirst().join();
        }
    }

    private void clearBatch() {
        batch.clear();
        batchBytes = 0;
    }

    /** Returns when the consumer has had all items, or throws what it threw. */
    void await() {
        awaitAllBut(0);
        try {
            batch.forEach(consumer);
        } finally {
            clearBatch();
        }
    }

    @Override
    public void close() {
        if (thread != null) {
            thread.shutdown();
        }
    }
}
