package io.mullion;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.function.Executable;

/** Makes calls from another thread. */
final class Caller {
    private final Thread thread;
    private Throwable thrown;

    Caller(Executable calls) {
        thread = new Thread(() -> {
            try {
                calls.execute();
            } catch (Throwable e) {
                thrown = e;
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns once the call waits for room in the queue, and not merely for its lock. */
    static Caller blocked(Executable call) throws InterruptedException {
        Caller caller = new Caller(call);
        while (!(LockSupport.getBlocker(caller.thread) instanceof Condition)) {
            if (!caller.thread.isAlive()) {
                throw new AssertionError("The call did not wait.", caller.thrown);
            }
            Thread.sleep(1);
        }
        return caller;
    }

    boolean isWaiting() {
        return thread.getState() == Thread.State.WAITING;
    }

    void interrupt() {
        thread.interrupt();
    }

    /** Waits for the calls, and returns what they threw, or null. */
    Throwable outcome() throws InterruptedException {
        thread.join();
        return thrown;
    }
}
