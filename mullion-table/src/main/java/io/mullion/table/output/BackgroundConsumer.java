package io.mullion.table.output;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives items to a consumer in order, on a thread of its own. That starts with the first full batch, so few items need none.
 * One thread calls these methods, and may touch what the consumer does between {@link #await} and the next {@link #accept}.
 */
final class BackgroundConsumer<T> implements Consumer<T>, AutoCloseable {
    private static final int BATCH = 1024;
    private static final int BATCHES_AHEAD = 4;

    private final Consumer<T> consumer;
    private final Deque<CompletableFuture<Void>> ahead = new ArrayDeque<>();
    private List<T> batch = new ArrayList<>();
    private @Nullable ExecutorService thread;

    BackgroundConsumer(Consumer<T> consumer) {
        this.consumer = consumer;
    }

    /** May throw what the consumer threw at an earlier item. The items between the two are then lost. */
    @Override
    public void accept(T item) {
        batch.add(item);
        if (batch.size() == BATCH) {
            handOver();
        }
    }

    private void handOver() {
        List<T> full = batch;
        batch = new ArrayList<>(BATCH);
        awaitAllBut(BATCHES_AHEAD - 1);
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(work -> {
                var writer = new Thread(work, "mullion-output");
                writer.setDaemon(true);
                // A failure of a batch reaches its future. The pool's own can only be a full heap, which others report.
                writer.setUncaughtExceptionHandler((failed, e) -> {});
                return writer;
            });
        }
        // Chained, so that no batch follows one that has failed.
        CompletableFuture<Void> before = ahead.isEmpty() ? CompletableFuture.completedFuture(null) : ahead.getLast();
        ahead.add(before.thenRunAsync(() -> full.forEach(consumer), thread));
    }

    private void awaitAllBut(int batches) {
        try {
            while (ahead.size() > batches) {
                ahead.removeFirst().join();
            }
        } catch (CompletionException e) {
            ahead.clear();
            batch.clear();
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Returns when the consumer has had all items, or throws what it threw. */
    void await() {
        awaitAllBut(0);
        try {
            batch.forEach(consumer);
        } finally {
            batch.clear();
        }
    }

    @Override
    public void close() {
        if (thread != null) {
            thread.shutdown();
        }
    }
}
