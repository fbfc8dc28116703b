package io.mullion.internal.flow;

import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.seam.Progress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gathers elements that reach a window one by one into batches for its host. No result changes, because the window's built-in
 * aggregate reads each element at once, only elements that can fire nothing wait, and none waits past a watermark, a tick or a look
 * at the job.
 *
 * <p>Other threads may read a job's counts without a lock, and must then change nothing. So elements wait only while one thread
 * pushes them all, and only that thread adds them for the sake of the counts, while no other can enter the job.
 */
final class DeferredAdds<T> {
    /** With fewer keys, a batch saves less than gathering it costs. */
    private static final int MANY_KEYS = 4096;

    /** A later element may be refused, which must happen at once. */
    private static final long LATEST = Long.MAX_VALUE / 2;

    private final FoldContents<T> fold;
    private final JobHost<T> host;
    private final Progress progress;
    private final Batch<T> batch = new Batch<>();
    private final Object[] keys = new Object[Batch.CAPACITY];
    private final Cell[] accumulators = new Cell[Batch.CAPACITY];

    private @Nullable Thread pusher;
    private boolean severalPush;

    /** The fold is primitive, and so takes a cell in place of an element. */
    DeferredAdds(FoldContents<T> fold, JobHost<T> host, Progress progress) {
        this.fold = fold;
        this.host = host;
        this.progress = progress;
        Arrays.setAll(accumulators, unused -> new Cell());
    }

    /** Takes an element, or else adds all that wait and returns false. */
    @SuppressWarnings("unchecked") // Only the fold looks at it.
    boolean offer(Object key, T element, long timestamp) {
        Cell alone = accumulators[batch.size()];
        if (host.liveKeys() < MANY_KEYS
                || timestamp <= progress.watermark
                || timestamp > LATEST
                || !isOnlyPusher()
                || !tryToFold(alone, element, timestamp)) {
            flush();
            return false;
        }
        keys[batch.size()] = key;
        if (!batch.add((T) alone, timestamp)) {
            flush();
        }
        return true;
    }

    private boolean isOnlyPusher() {
        Thread current = Thread.currentThread();
        if (current != pusher && !severalPush) {
            severalPush = pusher != null;
            pusher = severalPush ? null : current;
        }
        return !severalPush;
    }

    /** Tells whether elements wait that this thread has pushed. */
    boolean waitForThisThread() {
        return pusher == Thread.currentThread() && batch.size() > 0;
    }

    private boolean tryToFold(Cell alone, T element, long timestamp) {
        try {
            fold.open(alone);
            fold.add(alone, element, timestamp);
            return true;
        } catch (Exception again) {
            // It fails again in its window, which the failure then names.
            return false;
        }
    }

    /** Adds all that wait. */
    void flush() {
        if (batch.size() > 0) {
            try {
                host.expect(keys, batch.size());
                host.addExpected(keys, batch, 0, batch.size());
            } finally {
                batch.clear();
            }
        }
    }
}
