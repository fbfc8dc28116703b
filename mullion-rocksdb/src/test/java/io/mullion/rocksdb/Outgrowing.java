package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.TimeWindow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Jobs whose state is far larger than a small heap. Arguments: a folder and the kind. A wrong answer is thrown. */
enum Outgrowing {
    /** Keys and their timers, through a checkpoint, all due at one watermark. */
    KEYS,
    /** Keys that never fire, and are counted at the end. */
    UNFINISHED,
    BUFFERS,
    /** One key, whose buffers together never fit. */
    ONE_KEY,
    /** Cached accumulators stay small for long, and then all grow in place by objects with few bytes to store. */
    ACCUMULATORS,
    /** Not large: it starts a job and waits to be killed. */
    WAITING;

    private static final int MANY = 400_000;
    private static final String KILOBYTE = "x".repeat(1_000);
    private static final String LONG_NAME = "x".repeat(200);

    private static final Pipeline PIPELINE = Pipeline.create();
    private static final Input<Event> INPUT = PIPELINE.input("events");
    private static long results;
    private static long total;

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        PIPELINE.registerType(Event.class);
        valueOf(args[1])
                .run(JobOptions.defaults()
                        .withStateBackend(RocksDbBackend.at(folder))
                        .withCheckpoints(CheckpointFolder.at(folder)));
    }

    private void run(JobOptions options) throws IOException {
        var keyed = INPUT.keyBy(Event::key);
        var tumbling = keyed.window(Rig.tumbling(10));
        WindowResults<Long, Object, ?> windows = switch (this) {
            case KEYS, WAITING -> tumbling.aggregate(Aggregates.sumLong(Event::value));
            case UNFINISHED -> keyed.countWindow(2).aggregate(Aggregates.count());
            case BUFFERS, ONE_KEY -> tumbling.process(new Length());
            case ACCUMULATORS -> tumbling.aggregate(new Distinct());
        };
        windows.forEachFiring(firing -> {
            if (this == KEYS) {
                assertThat(firing.value()).as("place in the order").isEqualTo(results);
            }
            results++;
            total += firing.value();
        });
        try (Job job = PIPELINE.start(options)) {
            feed(job);
            job.checkpoint(Map.of());
        }
        Job job = PIPELINE.start(options);
        job.finish();
        assertThat(List.of(results, total, job.stats().unfinishedElements())).isEqualTo(expected());
    }

    private void feed(Job job) throws IOException {
        switch (this) {
            case KEYS, UNFINISHED -> push(job, MANY, i -> new Event(i + LONG_NAME, i));
            case BUFFERS -> push(job, 200_000, i -> new Event(i % 20_000, 0, KILOBYTE));
            case ONE_KEY -> {
                for (int i = 0; i < 200_000; i++) {
                    job.push(INPUT, new Event("hot", 0, KILOBYTE), i % 10_000 * 10L);
                }
            }
            case ACCUMULATORS -> {
                push(job, 2_000 * 1_100, i -> new Event(i % 2_000, 0));
                push(job, 2_000 * 10, i -> new Event(i % 2_000, 200));
            }
            case WAITING -> {
                System.out.println("started");
                System.in.readAllBytes();
            }
        }
    }

    private List<Long> expected() {
        return switch (this) {
            case KEYS -> List.of((long) MANY, MANY * (MANY - 1L) / 2, 0L);
            case UNFINISHED -> List.of(0L, 0L, (long) MANY);
            case BUFFERS -> List.of(20_000L, 200_000_000L, 0L);
            case ONE_KEY -> List.of(10_000L, 200_000_000L, 0L);
            case ACCUMULATORS -> List.of(2_000L, 2_000L * 10 * 200, 0L);
            case WAITING -> List.of();
        };
    }

    private static void push(Job job, int count, IntFunction<Event> events) {
        for (int i = 0; i < count; i++) {
            job.push(INPUT, events.apply(i), 0);
        }
    }

    static final class Length extends ProcessWindowFunction<Event, Long, Object, TimeWindow> {
        @Override
        public void process(Object key, Context context, Iterable<Event> events, Collector<Long> out) {
            long length = 0;
            for (Event event : events) {
                length += event.text().length();
            }
            out.collect(length);
        }
    }

    /** Adds as many new numbers to a set as an event's value says. */
    static final class Distinct implements AggregateFunction<Event, Set<Long>, Long> {
        @Override
        public Set<Long> createAccumulator() {
            return new HashSet<>();
        }

        @Override
        public Set<Long> add(Event event, Set<Long> numbers) {
            for (long i = 0; i < event.value(); i++) {
                numbers.add((long) numbers.size());
            }
            return numbers;
        }

        @Override
        public Long getResult(Set<Long> numbers) {
            return (long) numbers.size();
        }

        @Override
        public Set<Long> merge(Set<Long> a, Set<Long> b) {
            throw new UnsupportedOperationException();
        }
    }
}
