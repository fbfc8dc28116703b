package io.mullion;

import java.util.concurrent.atomic.AtomicBoolean;

/** Lets one call at a time into a job, and refuses any other, from the same thread or another, without waiting. */
final class SingleCallGuard {
    private final AtomicBoolean taken = new AtomicBoolean();

    void enter() {
        if (!taken.compareAndSet(false, true)) {
            throw new IllegalStateException("The job is in the middle of another call, from one of its own callbacks"
                    + " or from another thread. Queue the work until that call returns, or lock around the job.");
        }
    }

    void leave() {
        taken.setRelease(false);
    }
}
