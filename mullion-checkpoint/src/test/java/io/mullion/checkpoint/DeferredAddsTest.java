package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.OutputTag;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With many keys, windows with built-in aggregates gather single elements into batches. Nobody may be able to tell. */
class DeferredAddsTest {
    private static final int KEYS = 6000;
    private static final Duration SECOND = Duration.ofSeconds(1);

    @TempDir
    Path folder;

    record Event(int key, long value, long time) {}

    /** One of these is filled again for each element. */
    static final class Reused {
        int key;
        long value;
    }

    /** Hides a built-in aggregate, whose windows then take each element at once. */
    record Plain<T, A, R>(AggregateFunction<T, A, R> inner) implements AggregateFunction<T, A, R>, Combinable {
        @Override
        public A createAccumulator() throws Exception {
            return inner.createAccumulator();
        }

        @Override
        public A add(T element, A accumulator) throws Exception {
            return inner.add(element, accumulator);
        }

        @Override
        public R getResult(A accumulator) throws Exception {
            return inner.getResult(accumulator);
        }

        @Override
        public A merge(A a, A b) throws Exception {
            return inner.merge(a, b);
        }
    }

    private static <R> AggregateFunction<Reused, ?, R> hidden(boolean hides, AggregateFunction<Reused, ?, R> function) {
        return hides ? new Plain<>(function) : function;
    }

    /** Returns all that can be seen of a job with three windows, whose results feed back into its filter. */
    private static List<Object> story(long seed, boolean hides) {
        List<Object> seen = new ArrayList<>();
        Set<Integer> blocked = new HashSet<>();
        var holder = new Reused();
        var late = new OutputTag<Reused>("late") {};
        var pipeline = Pipeline.create();
        Input<Event> input = pipeline.input(
                "in",
                WatermarkStrategy.<Event>forBoundedOutOfOrderness(SECOND)
                        .withTimestampAssigner((event, none) -> event.time));
        KeyedStream<Reused, Integer> keyed = input.filter(event -> !blocked.remove(event.key))
                .map(event -> {
                    holder.key = event.key;
                    holder.value = event.value;
                    return holder;
                })
                .keyBy(element -> element.key);
        AggregateFunction<Reused, ?, Long> sum = Aggregates.sumLong(element -> element.value);
        AggregateFunction<Reused, ?, List<Object>> several = Aggregates.all(
                sum,
                Aggregates.average(element -> element.value / 7.0),
                Aggregates.variance(element -> element.value / 3.0));
        var tumbling = keyed.window(TumblingEventTimeWindows.of(SECOND.multipliedBy(2)))
                .allowedLateness(SECOND)
                .sideOutputLateData(late)
                .aggregate(hidden(hides, several));
        tumbling.forEachFiring(seen::add);
        tumbling.getSideOutput(late).forEach(element -> seen.add("late " + element.key));
        // With an even seed these leave gaps, whose elements are counted.
        keyed.window(SlidingEventTimeWindows.of(SECOND.multipliedBy(3), SECOND.multipliedBy(seed % 2 == 0 ? 4 : 1)))
                .aggregate(hidden(hides, sum))
                .forEachFiring(seen::add);
        keyed.window(EventTimeSessionWindows.withGap(SECOND))
                .aggregate(hidden(hides, sum))
                .forEachFiring(firing -> {
                    seen.add(firing);
                    blocked.add(firing.key());
                });

        var random = new Random(seed);
        try (Job job = pipeline.start()) {
            for (int step = 0; step < 400; step++) {
                List<Event> events = new ArrayList<>();
                for (int left = random.nextInt(300); left > 0; left--) {
                    long time = 20L * step
                            + (random.nextInt(200) == 0 ? 10 : 0)
                            - random.nextInt(random.nextInt(50) == 0 ? 5000 : 1);
                    events.add(new Event(random.nextInt(2 * KEYS), random.nextInt(1000), time));
                }
                if (random.nextBoolean()) {
                    job.pushAll(input, events);
                } else {
                    events.forEach(event -> job.push(input, event));
                }
                int key = events.isEmpty() ? 0 : events.get(events.size() - 1).key;
                switch (random.nextInt(4)) {
                    case 0 -> seen.add(job.stats());
                    case 1 -> seen.add(job.currentResults(tumbling, key));
                    case 2 -> seen.add(job.openWindows(key));
                    default -> seen.add(step);
                }
            }
            assertThat(job.stats().liveKeys()).isGreaterThan(3 * KEYS);
            job.finish();
            seen.add(job.stats());
        }
        return seen;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void allHappensInTheSameOrderAsWithoutIt(long seed) {
        List<Object> deferred = story(seed, false);
        List<Object> plain = story(seed, true);
        for (int i = 0; i < plain.size(); i++) {
            assertThat(deferred.get(i)).as("entry %d", i).isEqualTo(plain.get(i));
        }
        assertThat(deferred).hasSameSizeAs(plain);
    }

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Integer> numbers = pipeline.input("numbers");
    private final List<Long> sums = new ArrayList<>();

    private Job startAndPush(JobOptions options, int count) {
        numbers.keyBy(number -> number)
                .window(TumblingEventTimeWindows.of(SECOND))
                .aggregate(Aggregates.sumLong(number -> Integer.signum(KEYS * 2 / (number + 1))))
                .forEach(sums::add);
        Job job = pipeline.start(options);
        for (int number = 0; number < count; number++) {
            job.push(numbers, number, 0);
        }
        return job;
    }

    @Test
    void aCheckpointHasEveryElement() {
        JobOptions options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
        try (Job job = startAndPush(options, KEYS)) {
            job.checkpoint(Map.of());
        }
        pipeline.start(options).finish();
        assertThat(sums).hasSize(KEYS).containsOnly(1L);
    }

    @Test
    void aClosedJobHasCountedEveryKey() {
        Job job = startAndPush(JobOptions.defaults(), KEYS);
        job.close();
        assertThat(job.stats().liveKeys()).isEqualTo(KEYS);
    }

    @Test
    void aFunctionFailsInThePushOfItsElement() {
        Job job = startAndPush(JobOptions.defaults(), KEYS);
        assertThatThrownBy(() -> job.push(numbers, -1, 0))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("-1")
                .hasRootCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aCapRefusesTheFirstKeyBeyondIt() {
        Job job = startAndPush(JobOptions.defaults().withMaxLiveKeys(KEYS), KEYS);
        assertThatThrownBy(() -> job.push(numbers, KEYS, 0)).isInstanceOf(JobFailedException.class);
    }

    @Test
    void threadsThatTakeTurnsSeeExactCounts() {
        Job job = startAndPush(JobOptions.defaults(), KEYS);
        CompletableFuture.runAsync(() -> job.push(numbers, KEYS, 0), task -> new Thread(task).start())
                .join();
        assertThat(job.stats().liveKeys()).isEqualTo(KEYS + 1);
        job.push(numbers, KEYS + 1, 0);
        assertThat(CompletableFuture.supplyAsync(job::stats, task -> new Thread(task).start())
                        .join()
                        .liveKeys())
                .isEqualTo(KEYS + 2);
    }

    /** The last of these keys can hold up the next thread that looks for it. */
    record SlowKey(int number, AtomicReference<Runnable> delay) {
        @Override
        public int hashCode() {
            Runnable once = number == KEYS - 1 ? delay.getAndSet(null) : null;
            if (once != null) {
                once.run();
            }
            return number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof SlowKey key && key.number == number;
        }
    }

    /** A program that locks around the calls that change its job has no reason to lock around a look at the counts. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aCallFromAnotherThreadWhileThePusherReadsTheCountsAddsNothingTwice() throws InterruptedException {
        var delay = new AtomicReference<Runnable>();
        numbers.keyBy(number -> new SlowKey(number, delay))
                .window(TumblingEventTimeWindows.of(SECOND))
                .aggregate(Aggregates.count())
                .forEach(sums::add);
        Job job = pipeline.start();
        for (int number = 0; number < KEYS; number++) {
            job.push(numbers, number, 0);
        }
        Thread timer = new Thread(() -> job.advanceClock(1));
        Runnable letTimerIn = () -> {
            timer.start();
            while (timer.getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
            }
        };
        // The first look fetches the batch's keys. By the second, the elements before the last have been added.
        delay.set(() -> delay.set(letTimerIn));

        assertThat(job.stats().liveKeys()).isEqualTo(KEYS);
        timer.join();
        assertThat(timer.getState()).isEqualTo(Thread.State.TERMINATED);
        job.finish();
        assertThat(sums).hasSize(KEYS).containsOnly(1L);
    }
}
