package io.mullion.cli;

import io.mullion.table.resume.StopSignal;
import java.util.concurrent.Semaphore;

/** SIGINT, SIGTERM and SIGHUP. Each starts the JVM's shutdown, which a hook holds up until the run has stopped. */
final class Signals implements StopSignal {
    private final Semaphore stopped = new Semaphore(0);
    private volatile boolean raised;
    private volatile boolean failed;

    @Override
    public void listen() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown, "mullion-stop"));
        } catch (IllegalStateException alreadyShuttingDown) {
            raised = true;
        }
    }

    @Override
    public boolean isRaised() {
        return raised;
    }

    private void holdShutdown() {
        // An ordinary exit runs the hook too.
        if (stopped.tryAcquire()) {
            return;
        }
        raised = true;
        stopped.acquireUninterruptibly();
        if (failed) {
            // The signal's own status would say that the last checkpoint was taken.
            Runtime.getRuntime().halt(1);
        }
    }

    /** Lets the process end. */
    void release(boolean runFailed) {
        failed = runFailed;
        stopped.release();
    }
}
