package io.mullion.checkpoint;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.LiveOptions;
import io.mullion.Pipeline;
import io.mullion.Position;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A live job whose keys are slow to write, so that each of its checkpoints takes many steps. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundCheckpointsTest {
    private static final int KEYS = 200;

    record Key(int number) {}

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Integer> input = pipeline.input("numbers");
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final List<Thread> writers = new CopyOnWriteArrayList<>();
    private final CountDownLatch begun = new CountDownLatch(1);
    private final CountDownLatch queued = new CountDownLatch(1);
    private final AtomicLong clock = new AtomicLong();
    private final LiveOptions live = LiveOptions.defaults()
            .withClock(() -> Instant.ofEpochMilli(clock.get()))
            .withCheckpointEvery(ofMillis(100))
            .withBeforeCheckpoint(position -> {
                events.add("before " + position.get("at"));
                begun.countDown();
                queued.await();
            });
    private final LiveOptions withAfter =
            live.withAfterCheckpoint(position -> events.add("after " + position.get("at")));
    private final Path folder;
    private final JobOptions options;
    private volatile int writtenAtElement = -1;
    private long total;

    BackgroundCheckpointsTest(@TempDir Path folder) {
        this.folder = folder;
        options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
        pipeline.registerType(Key.class, new Codec<>() {
            @Override
            public void write(Key key, DataOutput out) throws IOException {
                writers.add(Thread.currentThread());
                LockSupport.parkNanos(1_000_000);
                out.writeInt(key.number());
            }

            @Override
            public Key read(DataInput in) throws IOException {
                return new Key(in.readInt());
            }
        });
        input.filter(number -> 1 / (number + 1) >= 0)
                .keyBy(number -> new Key(number % KEYS))
                .window(TumblingEventTimeWindows.of(ofDays(1)))
                .aggregate(Aggregates.count())
                .forEach(count -> total += count);
        input.filter(number -> number == KEYS).forEach(number -> {
            writtenAtElement = writers.size();
            events.add("element");
        });
    }

    private void push(LiveJob job, int number) throws InterruptedException {
        job.push(input, number, 0, new Position("at", Integer.toString(number + 1)));
    }

    /** Returns a job that stands at the start of a checkpoint, with one more element in its queue. */
    private LiveJob atCheckpoint(LiveOptions how) throws InterruptedException {
        LiveJob job = pipeline.startLive(options, how);
        for (int number = 0; number < KEYS; number++) {
            push(job, number);
        }
        job.catchUp();
        clock.set(100);
        begun.await();
        push(job, KEYS);
        return job;
    }

    /** Returns once the caller waits, and so has its request in the queue. */
    private static FutureTask<Map<String, String>> askForCheckpoint(LiveJob job) throws InterruptedException {
        var answer = new FutureTask<>(() -> {
            job.checkpoint();
            return job.position();
        });
        Thread caller = new Thread(answer);
        caller.start();
        while (caller.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        return answer;
    }

    private void assertStored(int elements) {
        total = 0;
        try (Job job = pipeline.start(options)) {
            assertThat(job.position()).isEqualTo(Map.of("at", Integer.toString(elements)));
            job.finish();
        }
        assertThat(total).isEqualTo(elements);
    }

    @Test
    void theJobGoesOnAndAnIdleOneEndsItsCheckpoint() throws Exception {
        try (LiveJob job = atCheckpoint(live)) {
            queued.countDown();
            while (job.position().isEmpty()) {
                Thread.sleep(1);
            }
            assertThat(writtenAtElement).isBetween(1, KEYS - 1);
            assertThat(job.position()).isEqualTo(Map.of("at", "200"));
            assertThat(writers).hasSize(KEYS).extracting(Thread::getName).containsOnly("mullion-live");
        }
        assertStored(KEYS + 1);
        Files.delete(folder.resolve("checkpoint-2"));
        assertStored(KEYS);
    }

    @Test
    void nothingRunsBetweenTheTwoCallbacks() throws Exception {
        try (LiveJob job = atCheckpoint(withAfter)) {
            queued.countDown();
            job.catchUp();
            assertThat(events).containsExactly("before 200", "after 200", "element");
        }
    }

    @Test
    void unlessTheJobOptsInAndThenTheCallbackHasTheEarlierPosition() throws Exception {
        try (LiveJob job = atCheckpoint(withAfter.withBackgroundCheckpoints(true))) {
            queued.countDown();
            job.catchUp();
            assertThat(events).containsExactly("before 200", "element", "after 200");

            // The element came during that checkpoint, and is a change since.
            clock.set(200);
            job.catchUp();
            assertThat(events).endsWith("before 201", "after 201");
        }
    }

    @Test
    void aJobCanOptOut() throws Exception {
        try (LiveJob job = atCheckpoint(live.withBackgroundCheckpoints(false))) {
            queued.countDown();
            job.catchUp();
            assertThat(writtenAtElement).isEqualTo(KEYS);
        }
    }

    @Test
    void aCallerIsNotAnsweredWithACheckpointThatBeganBeforeItsElements() throws Exception {
        try (LiveJob job = atCheckpoint(live)) {
            var answer = askForCheckpoint(job);
            queued.countDown();
            assertThat(answer.get()).isEqualTo(Map.of("at", "201"));
        }
    }

    @Test
    void aJobThatDrainsEndsItsCheckpointsInOrderAndAnswersItsCallers() throws Exception {
        try (LiveJob job = atCheckpoint(withAfter.withBackgroundCheckpoints(true))) {
            var answer = askForCheckpoint(job);
            queued.countDown();
            job.drain();
            assertThat(answer.get()).isEqualTo(Map.of("at", "201"));
        }
        assertThat(events)
                .containsExactly(
                        "before 200", "element", "after 200", "before 201", "after 201", "before 201", "after 201");
        assertThat(total).isEqualTo(KEYS + 1);
    }

    @Test
    void aJobThatFailsMeanwhileStoresAndCommitsNothingAndLeavesNobodyWaiting() throws Exception {
        LiveJob job = atCheckpoint(withAfter.withBackgroundCheckpoints(true));
        var answer = askForCheckpoint(job);
        // They keep the request out of the batch that fails.
        for (int i = 0; i < 1100; i++) {
            job.advancePosition(new Position("other", "0"));
        }
        push(job, -1);
        queued.countDown();

        assertThatThrownBy(answer::get).hasCauseInstanceOf(JobFailedException.class);
        assertThatThrownBy(job::close).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(events).containsExactly("before 200", "element");
        assertThat(folder.toFile().list()).containsExactly("lock");
    }
}
