package io.mullion.connect;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Tells a run to stop, and lets other threads wait until it has stopped. */
final class StopRequest {
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private BooleanSupplier condition = () -> false;
    private volatile boolean requested;
    private volatile @Nullable Thread runner;

    void alsoWhen(BooleanSupplier another) {
        BooleanSupplier before = condition;
        condition = () -> before.getAsBoolean() || another.getAsBoolean();
    }

    /** For the run's thread. Once true, it stays so. */
    boolean isRequested() {
        if (!requested && condition.getAsBoolean()) {
            requested = true;
        }
        return requested;
    }

    /** Says that the calling thread is the run's. */
    void runsHere() {
        runner = Thread.currentThread();
    }

    void runClosed() {
        closed.complete(true);
    }

    void requestAndWait() {
        requested = true;
        Thread thread = runner;
        if (thread != null && !thread.equals(Thread.currentThread())) {
            closed.join();
        }
    }
}
