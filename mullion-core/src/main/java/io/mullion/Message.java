package io.mullion;

import io.mullion.windows.TrailingResult;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What travels through the queue of a live job. */
sealed interface Message {
    /** Tells whoever waits for it that the job has failed. */
    default void abandon(Throwable failure) {}

    /** An element, for the input with this index. Its producer may wait for an answer. */
    record Element<T>(
            Input<T> input,
            int index,
            T value,
            long timestamp,
            @Nullable Position position,
            @Nullable Answer<?, ?> answer)
            implements Message {
        public Element(Input<T> input, int index, T value, long timestamp, @Nullable Position position) {
            this(input, index, value, timestamp, position, null);
        }

        void pushTo(Job job) {
            if (answer == null) {
                job.push(input, value, timestamp);
            } else {
                answer.complete(job, input, value);
            }
        }

        @Override
        public void abandon(Throwable failure) {
            if (answer != null) {
                answer.future.completeExceptionally(JobFailedException.report(failure));
            }
        }
    }

    /** The result that immediate windows are to give for an element. */
    record Answer<T, R>(TrailingResults<T, ?, R> windows, CompletableFuture<TrailingResult<T, R>> future) {
        <I> void complete(Job job, Input<I> input, I element) {
            try {
                future.complete(job.answer(input, element, windows));
            } catch (NoSuchElementException dropped) {
                future.completeExceptionally(dropped);
            }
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

        @Override
        public void abandon(Throwable failure) {
            answer(false);
        }

        /** Returns false if the job failed first. */
        boolean await() throws InterruptedException {
            answered.await();
            return granted;
        }
    }
}
