package io.mullion;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Lets one call at a time into a job, and refuses any other, from the same thread or another, without waiting for it. */
final class SingleCallGuard {
    private final AtomicBoolean taken = new AtomicBoolean();
    private @Nullable Thread lastCaller;

    void enter() {
        if (!taken.compareAndSet(false, true)) {
            throw new IllegalStateException("The job is in the middle of another call, from one of its own callbacks"
                    + " or from another thread. Queue the work until that call returns, or lock around the job.");
        }
        if (lastCaller != Thread.currentThread()) {
            becomeLastCaller();
        }
    }

    private synchronized void becomeLastCaller() {
        lastCaller = Thread.currentThread();
    }

    /**
     * Runs short work that is no call of its own, if this thread made the last call or is making it. A call from another
     * thread meanwhile waits for the work, and is not refused.
     */
    synchronized void runIfLastCaller(Runnable work) {
        if (lastCaller == Thread.currentThread()) {
            work.run();
        }
    }

    void leave() {
        taken.setRelease(false);
    }
}
