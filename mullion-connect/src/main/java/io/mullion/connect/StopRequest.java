package io.mullion.connect;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The wish that a run stop, and the wait of other threads until it has. */
final class StopRequest {
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private BooleanSupplier condition = () -> false;
    private volatile boolean raised;
    private volatile @Nullable Thread runner;

    void alsoWhen(BooleanSupplier another) {
        BooleanSupplier before = condition;
        condition = () -> before.getAsBoolean() || another.getAsBoolean();
    }

    /** For the run's thread. Once true, it stays so. */
    boolean isRaised() {
        if (!raised && condition.getAsBoolean()) {
            raised = true;
        }
        return raised;
    }

    /** Says that the calling thread is the run's. */
    void runsHere() {
        runner = Thread.currentThread();
    }

    void runClosed() {
        closed.complete(true);
    }

    void raiseAndWait() {
        raised = true;
        Thread thread = runner;
        if (thread != null && !thread.equals(Thread.currentThread())) {
            closed.join();
        }
    }
}
