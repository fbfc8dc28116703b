package io.mullion;

import io.mullion.internal.flow.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the calls to a {@link Job}: one at a time, and only until the job has ended or a call has failed it.
 *
 * <p>Invariant: every call but a push finds the windows up to date, with no deferred element waiting.
 */
final class JobCalls {
    /** Work that may run users' code. */
    interface Work {
        void run() throws Exception;
    }

    private final Flow flow;
    private final SingleCallGuard guard = new SingleCallGuard();
    private boolean running = true;
    private @Nullable Throwable failure;

    JobCalls(Flow flow) {
        this.flow = flow;
    }

    /** Runs a call that changes the job. If it throws, the job has failed. */
    void change(Work work) {
        enter();
        try {
            work.run();
        } catch (Exception e) {
            throw fail(JobFailedException.of(e));
        } catch (Error e) {
            throw fail(e);
        } finally {
            leave();
        }
    }

    /** Runs a call that changes no answer. If it throws, the job goes on. */
    <V> V read(Supplier<V> call) {
        enter();
        try {
            return call.get();
        } finally {
            leave();
        }
    }

    /** Runs a call that is also allowed once the job has ended or failed. */
    void inAnyState(Work work) {
        guard.enter();
        try {
            work.run();
        } catch (Exception e) {
            throw JobFailedException.of(e);
        } finally {
            leave();
        }
    }

    /** Begins a push, which must end with {@link #leave}. A push does not use {@link #change}, to allocate no lambda. */
    void enterToPush() {
        guard.enter();
        if (!running) {
            leave();
            throw new IllegalStateException(
                    "The job has " + (failure == null ? "ended" : "failed")
                            + " and takes no more input. Start another.",
                    failure);
        }
    }

    void leave() {
        guard.leave();
    }

    /** Notes that the job has failed, and returns the cause for the caller to throw. */
    <E extends Throwable> E fail(E cause) {
        running = false;
        failure = cause;
        return cause;
    }

    /** Refuses all later calls. It is part of a call. */
    void end() {
        try {
            addDeferred();
        } finally {
            running = false;
        }
    }

    /** Brings the counts up to date, where this thread can do so without a call of its own. */
    void settleCounts() {
        if (flow.hasDeferredForThisThread()) {
            guard.runIfLastCaller(this::addDeferred);
        }
    }

    private void enter() {
        enterToPush();
        try {
            addDeferred();
        } catch (RuntimeException | Error e) {
            leave();
            throw e;
        }
    }

    private void addDeferred() {
        try {
            if (running) {
                flow.addDeferred();
            }
        } catch (RuntimeException e) {
            throw fail(JobFailedException.of(e));
        } catch (Error e) {
            throw fail(e);
        }
    }
}
