package io.mullion.internal.checkpoint;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Runs the work of one checkpoint on an executor, a task at a time and in order. After a failure the further tasks are
 * left out. Only the job's thread calls it.
 *
 * <p>Invariant: at most {@value #MOST} tasks wait, so a slow disk holds the job up, and does not fill the heap.
 */
final class DiskQueue {
    private static final int MOST = 256;
    private static final int BUSY = 32;

    interface Task {
        void run() throws IOException;
    }

    private final Executor executor;
    private final ArrayDeque<CompletableFuture<?>> waiting = new ArrayDeque<>();
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    DiskQueue(Executor executor) {
        this.executor = executor;
    }

    void add(Task task) {
        if (backlog() == MOST) {
            await(waiting.remove());
        }
        last = last.thenRunAsync(
                () -> {
                    try {
                        task.run();
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                executor);
        waiting.add(last);
    }

    /** Tells whether work that can wait should, to leave room for work that cannot. */
    boolean isBusy() {
        return backlog() >= BUSY;
    }

    boolean isIdle() {
        return last.isDone();
    }

    private int backlog() {
        while (!waiting.isEmpty() && waiting.element().isDone()) {
            waiting.remove();
        }
        return waiting.size();
    }

    /** Waits until all tasks have run or been left out, even if interrupted. */
    void awaitIdle() {
        await(last);
    }

    private static void await(CompletableFuture<?> task) {
        task.handle((result, failure) -> true).join();
    }

    /** Throws what a task has thrown, if that is known by now. */
    void check() throws IOException {
        if (last.isCompletedExceptionally()) {
            try {
                last.join();
            } catch (CompletionException e) {
                CheckpointWriter.rethrow(e.getCause());
            }
        }
    }
}
