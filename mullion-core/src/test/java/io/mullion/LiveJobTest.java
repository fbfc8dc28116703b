package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.process.RichMapFunction;
import io.mullion.windows.TimeWindow;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveJobTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Input<Long> input = pipeline.input("numbers");
    private final AtomicLong clock = new AtomicLong();
    private final LiveOptions options = LiveOptions.defaults().withClock(() -> Instant.ofEpochMilli(clock.get()));
    private final List<String> out = new CopyOnWriteArrayList<>();
    private final List<Long> seen = new CopyOnWriteArrayList<>();
    private final Gate gate = new Gate();

    private void count(WindowAssigner<Object, TimeWindow> windows) {
        input.windowAll(windows)
                .aggregate(Aggregates.count())
                .forEachFiring(firing -> out.add(firing.window().getStart() + ":" + firing.value()));
    }

    private LiveJob start() {
        return pipeline.startLive(JobOptions.defaults(), options);
    }

    /** Returns a job that is held at the gate with the element 0, and whose queue is full with 1 and 2. */
    private LiveJob startFull(Runnable afterGate) throws InterruptedException {
        input.forEach(number -> {
            gate.pass();
            afterGate.run();
            seen.add(number);
        });
        LiveJob job = pipeline.startLive(JobOptions.defaults(), options.withQueueCapacity(2));
        job.push(input, 0L);
        gate.awaitArrival();
        job.push(input, 1L);
        job.push(input, 2L);
        return job;
    }

    @Test
    void watermarksKeepTheirPlaceAmongTheElements() throws Exception {
        count(TumblingEventTimeWindows.of(ms(10)));
        try (LiveJob job = start()) {
            job.push(input, 1L, 3);
            job.advanceWatermark(input, 9);
            job.push(input, 2L, 4);
            assertThat(job.offer(input, 3L, 12, null, Duration.ZERO)).isTrue();
            job.catchUp();
            assertThat(out).containsExactly("0:1");
            assertThat(job.stats()).isEqualTo(new JobStats(3, 1, 1, 0, 0, 1));
            job.drain();
            assertThat(out).containsExactly("0:1", "10:1");
        }
    }

    @Test
    void clockIsSetBeforeTheFirstElementAndAWindowFiresOnce() throws Exception {
        count(TumblingProcessingTimeWindows.of(ms(1000)));
        clock.set(7000);
        try (LiveJob job = start()) {
            job.push(input, 1L);
            job.catchUp();
            clock.set(7999);
            job.push(input, 2L);
            job.catchUp();
            assertThat(out).isEmpty();
            clock.set(8000);
            job.push(input, 3L);
            job.catchUp();
            assertThat(out).containsExactly("7000:2");
            job.drain();
            assertThat(out).hasSize(1);
            assertThat(job.stats().unfinishedElements()).isEqualTo(1);
        }
    }

    @Test
    void wallClockFiresWithoutAnyCall() throws Exception {
        CountDownLatch fired = new CountDownLatch(1);
        input.windowAll(TumblingProcessingTimeWindows.of(ms(20))).sum(n -> n).forEach(sum -> fired.countDown());
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            job.push(input, 1L);
            fired.await();
        }
    }

    @Test
    void clockMovesWhileTheQueueIsNeverEmpty() throws Exception {
        count(TumblingProcessingTimeWindows.of(ms(100)));
        input.forEach(number -> {
            gate.pass();
            clock.addAndGet(50);
        });
        try (LiveJob job = start()) {
            for (long i = 0; i < 6; i++) {
                job.push(input, i);
            }
            gate.open();
            job.drain();
        }
        assertThat(out).containsExactly("0:2", "100:2", "200:2");
    }

    @Test
    void windowsTakeAllTheElementsOfTheirLastMillisecond() throws Exception {
        count(SlidingProcessingTimeWindows.of(ms(20), ms(10), ms(1)));
        try (LiveJob job = start()) {
            for (long time : new long[] {105, 110, 110, 111}) {
                assertThat(out).isEmpty();
                clock.set(time);
                job.push(input, time);
                job.catchUp();
            }
            assertThat(out).containsExactly("91:3");
            clock.set(200);
            job.drain();
        }
        assertThat(out).containsExactly("91:3", "101:4", "111:1");
    }

    @Test
    void fullQueueHoldsProducersBackAndAdmitsThemInTurn() throws Exception {
        try (LiveJob job = startFull(() -> {})) {
            assertThat(job.offer(input, -1L, Duration.ZERO)).isFalse();
            assertThat(job.offer(input, -2L, ms(5))).isFalse();
            Caller third = Caller.blocked(() -> job.push(input, 3L));
            Caller interrupted = Caller.blocked(() -> job.push(input, -3L));
            Caller fourth = Caller.blocked(() -> job.offer(input, 4L, Duration.ofSeconds(Long.MAX_VALUE)));
            Caller fifth = Caller.blocked(() -> job.push(input, 5L));
            interrupted.interrupt();
            assertThat(interrupted.outcome()).isInstanceOf(InterruptedException.class);
            gate.open();
            for (Caller caller : List.of(third, fourth, fifth)) {
                assertThat(caller.outcome()).isNull();
            }
        }
        assertThat(seen).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void endingReleasesProducersAtOnceAndProcessesTheQueue() throws Exception {
        LiveJob job = startFull(() -> {});
        Caller producer = Caller.blocked(() -> job.push(input, 3L));
        Caller drainer = new Caller(job::drain);
        assertThat(producer.outcome()).isInstanceOf(IllegalStateException.class).hasMessageContaining("drained");
        gate.open();
        job.await();
        assertThat(drainer.outcome()).isNull();
        assertThat(seen).containsExactly(0L, 1L, 2L);
        assertThatThrownBy(() -> job.push(input, 4L)).hasMessageContaining("drained and takes no more input");
        job.drain();
        job.close();
    }

    @Test
    void errorReachesProducersAndAllWhoWait() throws Exception {
        Error cause = new OutOfMemoryError("pretend");
        LiveJob job = startFull(() -> {
            throw cause;
        });
        List<Caller> callers = new ArrayList<>(List.of(
                Caller.blocked(() -> job.push(input, 3L)), Caller.blocked(job::catchUp), new Caller(job::await)));
        gate.open();
        assertThatThrownBy(job::await).isInstanceOf(JobFailedException.class);
        callers.add(new Caller(() -> job.push(input, 4L)));
        callers.add(new Caller(job::drain));
        for (Caller caller : callers) {
            assertThat(caller.outcome())
                    .isInstanceOf(JobFailedException.class)
                    .cause()
                    .isSameAs(cause);
        }
        job.close();
    }

    @Test
    void failureReachesACallerWhoseRequestIsQueued() throws Exception {
        input.forEach(number -> {
            gate.pass();
            throw new IOException("sink");
        });
        LiveJob job = pipeline.startLive(JobOptions.defaults(), options.withQueueCapacity(1));
        job.push(input, 0L);
        gate.awaitArrival();
        Caller flusher = new Caller(job::catchUp);
        while (!flusher.isWaiting()) {
            Thread.sleep(1);
        }
        gate.open();
        assertThat(flusher.outcome()).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void closeReportsAFailureThatNobodyWaitedForAndClosesTheFunctions() throws Exception {
        input.map(new RichMapFunction<Long, Long>() {
                    @Override
                    public Long map(Long number) {
                        return number;
                    }

                    @Override
                    public void close() throws IOException {
                        throw new IOException("closing");
                    }
                })
                .keyBy(number -> "k")
                .countWindow(2)
                .sum(number -> 1 / number);
        LiveJob job = start();
        job.push(input, 1L);
        job.push(input, 0L);
        JobFailedException failure = (JobFailedException) catchThrowable(job::close);
        assertThat(failure).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(failure.key()).isEqualTo("k");
        assertThat(failure.getSuppressed()).singleElement().asString().contains("closing");
        job.close();
    }

    @Test
    void closeFiresNothingAndOutlastsAnInterrupt() throws Exception {
        count(TumblingEventTimeWindows.of(ms(10)));
        LiveJob job = start();
        job.push(input, 1L, 3);
        job.catchUp();
        assertThatThrownBy(job::suspend).hasMessageContaining("would lose its open windows (live keys: 1)");
        job.push(input, 2L, 4);
        Thread.currentThread().interrupt();
        job.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(out).isEmpty();
        assertThat(job.stats()).isEqualTo(new JobStats(2, 0, 0, 0, 0, 1));
        assertThatThrownBy(job::drain).hasMessageContaining("closed and cannot end in another way");
    }

    @Test
    void callbackCanEndItsJobButNotWaitForIt() throws Exception {
        AtomicReference<LiveJob> own = new AtomicReference<>();
        input.forEach(number -> {
            LiveJob job = own.get();
            List<Executable> waits =
                    List.of(() -> job.push(input, 2L), () -> job.advanceWatermark(input, 1), job::catchUp, job::await);
            waits.forEach(call -> out.add(catchThrowable(call::execute).getMessage()));
            job.drain();
            job.close();
        });
        own.set(start());
        own.get().push(input, 1L);
        own.get().await();
        assertThat(out).hasSize(4).allMatch(message -> message.contains("would wait for itself"));
    }

    @Test
    void mistakesAreRefusedInTheCallerAndHarmNothing() throws Exception {
        Input<Long> foreign = Pipeline.create().input("foreign");
        try (LiveJob job = start()) {
            assertThatThrownBy(() -> job.push(input, null)).hasMessageContaining("The element is null");
            assertThatThrownBy(() -> job.push(foreign, 1L)).hasMessageContaining("no part of this job");
            assertThatThrownBy(() -> job.advanceWatermark(foreign, 1)).hasMessageContaining("no part of this job");
            assertThatThrownBy(job::checkpoint).hasMessageContaining("withCheckpoints");
            job.drain();
        }
        assertThatThrownBy(() -> options.withQueueCapacity(0)).hasMessageContaining("from 1 to");
        assertThatThrownBy(() -> options.withQueueCapacity(Integer.MAX_VALUE)).hasMessageContaining("from 1 to");
        for (LiveOptions live : List.of(
                options.withCheckpointEvery(ms(1)),
                options.withBeforeCheckpoint(position -> {}),
                options.withAfterCheckpoint(position -> {}))) {
            assertThatThrownBy(() -> pipeline.startLive(JobOptions.defaults(), live))
                    .hasMessageContaining("withCheckpoints");
        }
    }
}
