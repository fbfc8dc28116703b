package io.mullion;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The bounded queue between many producers and the thread of a live job.
 *
 * <p>Invariant: a message is either admitted, and then taken before {@link #take} reports the end, or its producer is
 * told that it was not. Producers wait only while the queue is full, and are admitted in the order in which they came,
 * so that a busy one cannot starve another.
 */
final class Inbox {
    /** What became of a message. */
    enum Outcome {
        ADMITTED,
        TIMED_OUT,
        CLOSED
    }

    private static final int BATCH = 1024;

    private final int capacity;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition hasWork = lock.newCondition();
    private final Condition hasAdmitted = lock.newCondition();
    private final ArrayDeque<Message> queue;
    private final List<Waiter> waiters = new ArrayList<>();
    private boolean closed;

    /** For each input, its elements that are with a waiter, in the queue, or taken and not yet {@link #processed}. */
    private final AtomicIntegerArray backlog;

    private volatile boolean backlogBegan;

    Inbox(int capacity, int inputs) {
        this.capacity = capacity;
        // It must never grow: an ArrayDeque that runs out of memory while growing forgets all that it holds.
        this.queue = new ArrayDeque<>(capacity);
        this.backlog = new AtomicIntegerArray(inputs);
    }

    private static final class Waiter {
        final Message message;
        boolean admitted;

        Waiter(Message message) {
            this.message = message;
        }
    }

    /** Adds a message, waiting so many nanoseconds for room. If this throws, the message was not admitted. */
    Outcome put(Message message, long nanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (closed) {
                return Outcome.CLOSED;
            }
            if (message instanceof Message.Element<?> element && backlog.getAndIncrement(element.index()) == 0) {
                backlogBegan = true;
            }
            if (queue.size() == capacity) {
                return waitForRoom(new Waiter(message), nanos);
            }
            queue.add(message);
            hasWork.signal();
            return Outcome.ADMITTED;
        } finally {
            lock.unlock();
        }
    }

    private Outcome waitForRoom(Waiter waiter, long nanos) throws InterruptedException {
        waiters.add(waiter);
        try {
            for (long left = nanos; !waiter.admitted && !closed && left > 0; ) {
                left = hasAdmitted.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            if (!waiter.admitted) {
                throw e;
            }
            // The message is in, so the caller must not be told otherwise.
            Thread.currentThread().interrupt();
        } finally {
            if (!waiter.admitted) {
                waiters.remove(waiter);
                if (waiter.message instanceof Message.Element<?> element) {
                    processed(element);
                }
            }
        }
        return waiter.admitted ? Outcome.ADMITTED : closed ? Outcome.CLOSED : Outcome.TIMED_OUT;
    }

    /**
     * Moves the oldest messages to an empty list, waiting so many milliseconds for the first. Returns false once the
     * inbox is closed and there are none.
     */
    @SuppressWarnings("WaitNotInLoop") // Waking early only gives an empty batch.
    boolean take(List<Message> batch, long millis) throws InterruptedException {
        lock.lock();
        try {
            if (queue.isEmpty() && !closed) {
                hasWork.await(millis, TimeUnit.MILLISECONDS);
            }
            while (batch.size() < BATCH && !queue.isEmpty()) {
                batch.add(queue.remove());
            }
            while (queue.size() < capacity && !waiters.isEmpty()) {
                Waiter waiter = waiters.remove(0);
                queue.add(waiter.message);
                waiter.admitted = true;
                hasAdmitted.signalAll();
            }
            return !closed || !batch.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    /** Takes an element out of its input's backlog. */
    void processed(Message.Element<?> element) {
        backlog.decrementAndGet(element.index());
    }

    boolean hasBacklog(int input) {
        return backlog.get(input) > 0;
    }

    /** Tells whether the backlog of some input may have begun since this was last asked. For the job's thread. */
    boolean pollNewBacklog() {
        if (!backlogBegan) {
            return false;
        }
        backlogBegan = false;
        return true;
    }

    /** Admits nothing more, and turns away those who wait. What has been admitted can still be taken. */
    void close() {
        lock.lock();
        try {
            closed = true;
            waiters.clear();
            hasAdmitted.signalAll();
            hasWork.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Closes, and gives up the messages that have not been taken. */
    void abandon(Throwable failure) {
        lock.lock();
        try {
            close();
            while (!queue.isEmpty()) {
                queue.remove().abandon(failure);
            }
        } finally {
            lock.unlock();
        }
    }
}
