package io.mullion.internal.checkpoint;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs the work of one checkpoint on an executor, a task at a time and in order. After a failure the further tasks are
 * left out. Only the job's thread calls it.
 *
 * <p>Invariant: at most {@value #MOST} tasks wait, so a slow disk holds the job up, and does not fill the heap.
 *
 * <p>Failing and waiting allocate nothing. In a full heap, a chain of futures may never complete.
 */
final class DiskQueue {
    private static final int MOST = 256;
    private static final int BUSY = 32;

    interface Task {
        void run() throws IOException;
    }

    private final Executor executor;

    /** The executor is at work exactly while there are any. The first stays here until it has run. */
    private final ArrayDeque<Task> tasks = new ArrayDeque<>(MOST);

    private volatile @Nullable Throwable failure;

    DiskQueue(Executor executor) {
        this.executor = executor;
    }

    void add(Task task) {
        synchronized (this) {
            awaitFewerThan(MOST);
            if (failure != null) {
                return;
            }
            tasks.add(task);
            if (tasks.size() > 1) {
                return;
            }
        }
        try {
            executor.execute(() -> runFrom(task));
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void runFrom(Task first) {
        try {
            for (Task task = first; task != null; task = next()) {
                task.run();
            }
        } catch (Throwable e) {
            fail(e);
        }
    }

    private synchronized @Nullable Task next() {
        tasks.poll();
        notifyAll();
        return tasks.peek();
    }

    private synchronized void fail(Throwable cause) {
        failure = cause;
        tasks.clear();
        notifyAll();
    }

    /** Tells whether work that can wait should, to leave room for work that cannot. */
    synchronized boolean isBusy() {
        return tasks.size() >= BUSY;
    }

    synchronized boolean isIdle() {
        return tasks.isEmpty();
    }

    /** Waits until all tasks have run or been left out, even if interrupted. */
    void awaitIdle() {
        awaitFewerThan(1);
    }

    private synchronized void awaitFewerThan(int count) {
        boolean interrupted = false;
        while (tasks.size() >= count) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Throws what a task has thrown, if that is known by now. */
    void check() throws IOException {
        CheckpointWriter.rethrow(failure);
    }
}
