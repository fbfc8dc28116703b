package io.mullion.checkpoint;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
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
import io.mullion.state.CheckpointException;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two inputs of numbers that are their own timestamps, counted together for each ten. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveCheckpointsTest {
    private final WatermarkStrategy<Long> times = WatermarkStrategy.<Long>forMonotonousTimestamps()
            .withTimestampAssigner((time, old) -> time)
            .withIdleness(ofSeconds(1));
    private final Pipeline pipeline = Pipeline.create();
    private final Input<Long> a = pipeline.input("a", times);
    private final Input<Long> b = pipeline.input("b", times);
    private final List<String> out = new CopyOnWriteArrayList<>();
    private final List<Map<String, String>> taken = new CopyOnWriteArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    private final LiveOptions live = LiveOptions.defaults()
            .withClock(() -> Instant.ofEpochMilli(clock.get()))
            .withCheckpointEvery(ofMillis(100))
            .withAfterCheckpoint(taken::add);
    private final JobOptions options;

    LiveCheckpointsTest(@TempDir Path folder) {
        options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
        a.union(b)
                .windowAll(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(Aggregates.count())
                .forEachFiring(firing -> out.add(firing.window().getStart() + ":" + firing.value()));
    }

    private static void push(LiveJob job, Input<Long> input, long time) throws InterruptedException {
        job.push(input, time, new Position(input.name(), Long.toString(time)));
    }

    private void moveClockTo(long now, LiveJob job) throws InterruptedException {
        job.catchUp();
        clock.set(now);
        job.catchUp();
    }

    private Map<String, String> storedPosition() {
        try (Job job = pipeline.start(options)) {
            return job.position();
        }
    }

    @Test
    void suspendedJobGoesOnAndKeepsThePositionOfASilentSource() throws Exception {
        try (LiveJob job = pipeline.startLive(options, live)) {
            push(job, a, 1);
            push(job, b, 2);
            job.suspend();
            assertThatThrownBy(job::drain).hasMessageContaining("suspended and cannot end in another way");
        }
        try (LiveJob job = pipeline.startLive(options, live)) {
            assertThat(job.position()).isEqualTo(Map.of("a", "1", "b", "2"));
            push(job, a, 3);
        }
        assertThat(out).isEmpty();
        try (LiveJob job = pipeline.startLive(options, live)) {
            assertThat(job.position()).isEqualTo(Map.of("a", "3", "b", "2"));
            job.drain();
        }
        assertThat(out).containsExactly("0:3");
    }

    @Test
    void positionWithoutAnElementIsAChangeAndKeepsItsOrder() throws Exception {
        try (LiveJob job = pipeline.startLive(options, live)) {
            job.advancePosition(new Position("a", "7"));
            moveClockTo(100, job);
            assertThat(taken).containsExactly(Map.of("a", "7"));
            push(job, a, 8);
            job.advancePosition(new Position("a", "9"));
            job.advancePosition(new Position("b", "1"));
            push(job, b, 2);
        }
        assertThat(storedPosition()).isEqualTo(Map.of("a", "9", "b", "2"));
    }

    @Test
    void drainedCheckpointIsRefusedAndItsFolderIsLeftFree() throws Exception {
        try (LiveJob job = pipeline.startLive(options, live.withBeforeCheckpoint(position -> out.add("flush")))) {
            push(job, a, 1);
            job.drain();
        }
        assertThat(out).containsExactly("0:1", "flush");
        assertThatThrownBy(() -> pipeline.startLive(options))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("drained", "would be late", "empty folder");
        assertThat(storedPosition()).isEqualTo(Map.of("a", "1"));
    }

    @Test
    void intervalTakesCheckpointsOfAJobThatHasChanged() throws Exception {
        try (LiveJob job = pipeline.startLive(options, live)) {
            push(job, a, 1);
            moveClockTo(90, job);
            assertThat(job.position()).isEmpty();
            moveClockTo(100, job);
            assertThat(job.position()).isEqualTo(Map.of("a", "1"));
            moveClockTo(900, job);
            assertThat(taken).hasSize(1);
            job.advanceWatermark(b, 0);
            job.catchUp();
            assertThat(taken).hasSize(2);
            push(job, a, 2);
            moveClockTo(200, job);
            assertThat(taken).hasSize(2);
            moveClockTo(300, job);
            assertThat(taken).hasSize(3);
            job.checkpoint();
            assertThat(taken).hasSize(4);
        }
    }

    @Test
    void slowCheckpointLeavesElementsHalfOfTheTimeAndHoldsNoQueuedPosition() throws Exception {
        CountDownLatch queued = new CountDownLatch(1);
        a.forEach(time -> {
            queued.await();
            clock.addAndGet(100);
        });
        try (LiveJob job = pipeline.startLive(options, live.withBeforeCheckpoint(position -> clock.addAndGet(500)))) {
            for (long time = 1; time <= 13; time++) {
                push(job, a, time);
            }
            queued.countDown();
        }
        assertThat(taken).extracting(position -> position.get("a")).containsExactly("1", "6", "11", "13");
    }

    @Test
    void failedJobTakesNoCheckpoint() throws Exception {
        a.filter(time -> 1 / time > 0);
        LiveJob job = pipeline.startLive(options, live);
        push(job, a, 1);
        job.checkpoint();
        push(job, a, 2);
        push(job, a, 0);
        assertThatThrownBy(job::suspend).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(storedPosition()).isEqualTo(Map.of("a", "1"));
    }

    @Test
    void sinkThatCannotFlushPreventsTheCheckpoint() throws Exception {
        LiveJob job = pipeline.startLive(options, live.withBeforeCheckpoint(position -> {
            throw new IOException("sink");
        }));
        push(job, a, 1);
        assertThatThrownBy(job::checkpoint).hasCauseInstanceOf(IOException.class);
        assertThatThrownBy(job::close).hasCauseInstanceOf(IOException.class);
        assertThat(storedPosition()).isEmpty();
    }

    @Test
    void checkpointThatCannotBeTakenFailsTheJob() throws Exception {
        a.keyBy(time -> (Object) new Thread()).countWindow(2).aggregate(Aggregates.count());
        LiveJob job = pipeline.startLive(options, live);
        push(job, a, 1);
        job.catchUp();
        clock.set(100);
        assertThatThrownBy(job::await)
                .isInstanceOf(JobFailedException.class)
                .hasCauseInstanceOf(CheckpointException.class);
        assertThat(taken).isEmpty();
    }

    @Test
    void timeWithoutAJobIsNoSilence() throws Exception {
        try (LiveJob job = pipeline.startLive(options, live)) {
            // It is ahead of the other, since a stream that has fallen behind a union holds nothing back in any case.
            push(job, b, 4);
            push(job, a, 2);
            moveClockTo(900, job);
            push(job, a, 3);
            moveClockTo(1010, job);
        }
        clock.set(60_000);
        try (LiveJob job = pipeline.startLive(options, live)) {
            push(job, a, 15);
            moveClockTo(61_000, job);
            assertThat(out).isEmpty();
            push(job, b, 5);
            job.drain();
        }
        assertThat(out).containsExactly("0:4", "10:1");
    }

    @Test
    void capsCountWhatWasRestored() {
        a.keyBy(time -> time / 100).countWindow(10).<Long>apply((key, window, elements, results) -> {});
        try (Job job = pipeline.start(options)) {
            job.pushAll(a, List.of(101L, 102L, 103L, 201L));
            job.checkpoint(Map.of());
        }
        try (Job job = pipeline.start(options.withMaxBufferedElements(5))) {
            job.push(a, 202L);
            assertThatThrownBy(() -> job.push(a, 301L)).hasMessageContaining("is 1, with 3 buffered elements");
        }
        assertThatThrownBy(() -> pipeline.start(options.withMaxBufferedElements(3)))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("cap of 3 buffered elements", "is 1, with 3");
        assertThatThrownBy(() -> pipeline.start(options.withMaxLiveKeys(2))).hasMessageContaining("cap of 2 live keys");
        pipeline.start(options.withMaxLiveKeys(3)).close();
    }
}
