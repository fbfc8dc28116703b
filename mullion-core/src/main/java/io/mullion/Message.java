package io.mullion;

import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What travels through the queue of a live job. */
sealed interface Message {
    /** An element, for the input with this index. */
    record Element<T>(
            Input<T> input,
            int index,
            T value,
            long timestamp,
            @Nullable Position position) implements Message {
        void pushTo(Job job) {
            job.push(input, value, timestamp);
        }
    }

    /** A watermark that was moved by hand. */
    record Watermark(Input<?> input, long time) implements Message {}

    /** A position that moved without an element. */
    record Reached(Position position) implements Message {}

    /** Something that a caller waits for: that the job gets this far, and perhaps takes a checkpoint. */
    final class Request implements Message {
        final boolean wantsCheckpoint;

        /** What is to look at the job, on its thread. */
        final @Nullable Consumer<Job> look;

        private final CountDownLatch answered = new CountDownLatch(1);
        private boolean granted;

        Request(boolean wantsCheckpoint, @Nullable Consumer<Job> look) {
            this.look = look;
            this.wantsCheckpoint = wantsCheckpoint;
        }

        /** The first answer stands. Only the job's thread answers. */
        void answer(boolean done) {
            if (answered.getCount() > 0) {
                granted = done;
                answered.countDown();
            }
        }

        /** Returns false if the job failed first. */
        boolean await() throws InterruptedException {
            answered.await();
            return granted;
        }
    }
}
