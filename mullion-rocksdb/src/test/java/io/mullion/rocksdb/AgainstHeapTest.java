package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.PendingCheckpoint;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.functions.AggregateFunction;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With thousands of keys and small caches, every result, its place in the order, and every count are the heap's. */
class AgainstHeapTest {
    private static final int KEYS = 4_000;
    private static final int STEPS = 12_000;

    enum Shape {
        TUMBLING,
        SLIDING,
        SLIDING_BUFFERS,
        SESSION_BUFFERS,
        EVICTING_BUFFERS,
        BY_CLOCK,
        BOTH_KINDS_OF_TIME,
        CHAINED;

        WindowResults<?, ?, ?> define(KeyedStream<Event, Object> keyed) {
            var sliding = SlidingEventTimeWindows.of(millis(6_000), millis(2_000));
            return switch (this) {
                case TUMBLING ->
                    keyed.window(Rig.tumbling(4_000))
                            .allowedLateness(millis(500))
                            .aggregate(sum());
                case SLIDING -> keyed.window(sliding).aggregate(sum());
                case SLIDING_BUFFERS -> keyed.window(sliding).process(new Rig.Values<>());
                case SESSION_BUFFERS ->
                    keyed.window(EventTimeSessionWindows.withGap(millis(2_500))).process(new Rig.Values<>());
                case EVICTING_BUFFERS -> keyed.countWindow(40, 3).process(new Rig.Values<>());
                case BY_CLOCK ->
                    keyed.window(TumblingProcessingTimeWindows.of(millis(5_000)))
                            .aggregate(sum());
                case BOTH_KINDS_OF_TIME ->
                    keyed.window(Rig.tumbling(5_000))
                            .trigger(ProcessingTimeoutTrigger.of(EventTimeTrigger.create(), millis(3_000)))
                            .aggregate(sum());
                case CHAINED ->
                    keyed.window(Rig.tumbling(1_000))
                            .reduce((a, b) -> new Event(a.key(), a.value() + b.value()))
                            .keyBy(event -> (Object) (event.value() % 500))
                            .window(sliding)
                            .process(new Rig.Values<>());
            };
        }

        private static AggregateFunction<Event, ?, Long> sum() {
            return Aggregates.sumLong(Event::value);
        }

        private static Duration millis(long count) {
            return Duration.ofMillis(count);
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void unbroken(Shape shape) {
        List<String> expected = play(shape, 1, List.of(JobOptions.defaults()));
        assertThat(expected).hasSizeGreaterThan(500);
        for (long cacheBytes : new long[] {1, 200_000}) {
            assertSame(play(shape, 1, List.of(Rig.onDisk(folder, cacheBytes))), expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void restoredOnEachHostFromEach(Shape shape) {
        JobOptions heap = JobOptions.defaults();
        List<JobOptions> hosts = Stream.of(
                        Rig.onDisk(folder, 1L << 30),
                        Rig.onDisk(folder, 50_000),
                        heap,
                        Rig.onDisk(folder, 400_000),
                        Rig.onDisk(folder, 1))
                .map(options -> options.withCheckpoints(CheckpointFolder.at(folder)))
                .toList();
        assertSame(play(shape, 2, hosts), play(shape, 2, List.of(heap)));
    }

    /** Each life goes on past the start of its checkpoint, in a way that the next must know nothing of. */
    @ParameterizedTest
    @EnumSource
    void restoredFromCheckpointsThatWereWrittenWhileTheJobWentOn(Shape shape) {
        long[] caches = {1L << 30, 200_000, 400_000, 20_000, 200_000};
        int part = STEPS / caches.length;
        Rig rig = new Rig(shape::define);
        Random random = new Random(3);
        Random lost = new Random(4);
        for (int life = 0; life < caches.length; life++) {
            JobOptions options = Rig.onDisk(folder, caches[life]).withCheckpoints(CheckpointFolder.at(folder));
            try (Job job = rig.pipeline.start(options)) {
                int end = (life + 1) * part;
                for (int step = life * part; step < end; step++) {
                    step(rig, job, step, random);
                }
                if (life == caches.length - 1) {
                    job.finish();
                    rig.results.add(job.stats().toString());
                    break;
                }
                int kept = rig.results.size();
                PendingCheckpoint pending = job.beginCheckpoint(Map.of(), Runnable::run);
                for (int step = end; step < end + part; step++) {
                    step(rig, job, step, lost);
                    if (lost.nextInt(600) == 0) {
                        pending.advance(Duration.ZERO);
                    }
                }
                pending.finish();
                rig.results.subList(kept, rig.results.size()).clear();
            }
        }

        assertSame(rig.results, play(shape, 3, List.of(JobOptions.defaults())));
    }

    @ParameterizedTest
    @EnumSource
    void checkpointsUnderWayChangeNoAnswer(Shape shape) {
        Rig rig = new Rig(shape::define);
        Random random = new Random(5);
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 200_000).withCheckpoints(CheckpointFolder.at(folder)))) {
            for (int step = 0; step < STEPS; step++) {
                if (step % 2_000 == 1_000) {
                    job.beginCheckpoint(Map.of(), Runnable::run);
                }
                step(rig, job, step, random);
            }
            job.finish();
            rig.results.add(job.stats().toString());
        }

        assertSame(rig.results, play(shape, 5, List.of(JobOptions.defaults())));
    }

    private static void assertSame(List<String> actual, List<String> expected) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            assertThat(actual.get(i)).as("result %d", i).isEqualTo(expected.get(i));
        }
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    /** Gives each host an equal part of the input. Each but the last also checkpoints in the middle of its part. */
    private static List<String> play(Shape shape, long seed, List<JobOptions> hosts) {
        Rig rig = new Rig(shape::define);
        Random random = new Random(seed);
        int part = STEPS / hosts.size();
        for (int life = 0; life < hosts.size(); life++) {
            boolean last = life == hosts.size() - 1;
            try (Job job = rig.pipeline.start(hosts.get(life))) {
                for (int step = life * part; step < (life + 1) * part; step++) {
                    step(rig, job, step, random);
                    if (!last && (step + 1) % (part / 2) == 0) {
                        job.checkpoint(Map.of());
                    }
                }
                if (last) {
                    job.finish();
                    rig.results.add(job.stats().toString());
                }
            }
        }
        return rig.results;
    }

    /** Times start below zero. A few keys are hot, and their buffers span several chunks. */
    private static void step(Rig rig, Job job, int step, Random random) {
        long now = step - 5_000L;
        boolean hot = random.nextInt(20) == 0;
        int number = random.nextInt(hot ? 2 : KEYS);
        Object key = number % 2 == 0 ? "key-" + number : Long.valueOf(number);
        Event event = new Event(key, random.nextInt(1_000), "x".repeat(hot ? random.nextInt(3_000) : 0));
        job.push(rig.input, event, now + (random.nextInt(8) == 0 ? random.nextInt(16_000) - 8_000 : 0));
        if (random.nextInt(30) == 0) {
            job.advanceWatermark(rig.input, now - 1_000);
        }
        if (random.nextInt(30) == 0) {
            job.advanceClock(step);
            rig.results.add(job.stats().toString());
        }
    }
}
