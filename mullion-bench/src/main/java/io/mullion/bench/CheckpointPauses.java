package io.mullion.bench;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.LiveOptions;
import io.mullion.PendingCheckpoint;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.connect.Connect;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import io.mullion.connect.Source;
import io.mullion.internal.collections.Batch;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Measures how long checkpoints hold up a job that counts a million keys in one open window, and how much heap they take.
 * Argument: {@code plain}, {@code live} or {@code connected}.
 */
final class CheckpointPauses {
    private static final int KEYS = 1_000_000;
    private static final int CHECKPOINTS = 5;
    private static final int POLL = 500;
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final WatermarkStrategy<Long> AT_ZERO =
            WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((key, none) -> 0);

    /** Each key once, in a random order. */
    private final List<Long> keys = new ArrayList<>();

    private final JobOptions options;
    private final Gaps gaps = new Gaps();
    private long counted;

    private CheckpointPauses(JobOptions options) {
        this.options = options;
        for (long key = 0; key < KEYS; key++) {
            keys.add(key);
        }
        Collections.shuffle(keys, new Random(42));
    }

    static void compare() throws Exception {
        Map<String, String> plain = Fork.measure(CheckpointPauses.class, "plain");
        for (String runner : List.of("live", "connected")) {
            double pause = number(Fork.measure(CheckpointPauses.class, runner), "longest-pause-ms");
            System.out.printf(
                    Locale.ROOT, "ratio %s pause to Job.checkpoint %.3f%n", runner, pause / number(plain, "whole-ms"));
        }
    }

    private static double number(Map<String, String> fields, String name) {
        return Double.parseDouble(fields.getOrDefault(name, ""));
    }

    public static void main(String[] args) throws Exception {
        try (BenchFolder temporary = new BenchFolder()) {
            var bench =
                    new CheckpointPauses(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(temporary.folder)));
            String figures = switch (args[0]) {
                case "plain" -> bench.plain();
                case "live" -> bench.live();
                default -> bench.connected();
            };
            bench.requireRestored(temporary.folder);
            System.out.println("mullion checkpoint:" + args[0] + " " + figures);
        }
    }

    private static DataStream<Long> count(Input<Long> input) {
        return input.keyBy(key -> key)
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .aggregate(Aggregates.count());
    }

    /** The last checkpoint but one was written while the job went on. It must hold exactly the elements that it counts. */
    private void requireRestored(Path folder) throws IOException {
        Files.delete(CheckpointFolder.newest(folder).file());
        Pipeline pipeline = Pipeline.create();
        count(pipeline.input("keys", AT_ZERO)).forEach(count -> counted += count);
        try (Job job = pipeline.start(options)) {
            job.finish();
            if (counted < KEYS || counted != job.stats().elements()) {
                throw new IllegalStateException(
                        "A checkpoint of " + job.stats().elements() + " elements holds " + counted + ".");
            }
        }
    }

    private String plain() {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("keys", AT_ZERO);
        count(input).forEach(count -> {});
        ExecutorService disk = Executors.newSingleThreadExecutor();
        try (Job job = pipeline.start(options)) {
            long empty = JvmMeters.liveBytes();
            job.pushAll(input, keys);
            long full = JvmMeters.liveBytes();
            List<Double> whole = new ArrayList<>();
            for (int i = 0; i < CHECKPOINTS; i++) {
                whole.add(millisOf(() -> job.checkpoint(Map.of())));
            }
            Collections.sort(whole);

            PendingCheckpoint pending = job.beginCheckpoint(Map.of(), disk);
            long most = full;
            for (int tenth = 0; tenth < 10; tenth++) {
                job.pushAll(input, keys.subList(tenth * KEYS / 10, (tenth + 1) * KEYS / 10));
                most = Math.max(most, JvmMeters.liveBytes());
            }
            pending.finish();

            pending = job.beginCheckpoint(Map.of(), disk);
            double firing = millisOf(() -> job.advanceWatermark(input, Long.MAX_VALUE));
            pending.finish();
            return String.format(
                    Locale.ROOT,
                    "whole-ms=%.0f state-MB=%.1f extra-MB=%.2f all-fire-in-checkpoint-ms=%.0f all-fire-ms=%.0f",
                    whole.get(CHECKPOINTS / 2),
                    (full - empty) / 1e6,
                    (most - full) / 1e6,
                    firing,
                    firingAlone(pipeline, input));
        } finally {
            disk.shutdown();
        }
    }

    private double firingAlone(Pipeline pipeline, Input<Long> input) {
        try (Job job = pipeline.start()) {
            job.pushAll(input, keys);
            return millisOf(() -> job.advanceWatermark(input, Long.MAX_VALUE));
        }
    }

    private static double millisOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private String live() throws InterruptedException {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("keys", AT_ZERO);
        count(input).forEach(count -> {});
        input.forEach(key -> gaps.passed(1));
        LiveOptions live = LiveOptions.defaults()
                .withCheckpointEvery(INTERVAL)
                .withBeforeCheckpoint(position -> gaps.began())
                .withAfterCheckpoint(position -> gaps.ended())
                .withBackgroundCheckpoints(true);
        try (LiveJob job = pipeline.startLive(options, live)) {
            for (int next = 0; !gaps.isDone(); next = (next + 1) % KEYS) {
                job.push(input, keys.get(next));
            }
        }
        return gaps.figures();
    }

    private String connected() {
        Connect connect =
                Connect.to(Pipeline.create()).checkpointEvery(INTERVAL).stopWhen(gaps::isDone);
        DataStream<Long> counts = count(connect.read("keys", new Keys(), AT_ZERO));
        connect.write("counts", counts, new Sink<>() {
            @Override
            public void write(Long count, long timestamp) {}

            @Override
            public Map<String, String> prepare() {
                gaps.began();
                return Map.of();
            }

            @Override
            public void commit(Map<String, String> position) {
                gaps.ended();
            }
        });
        connect.run(options);
        return gaps.figures();
    }

    private final class Keys implements Source<Long> {
        private int next;

        @Override
        public void open(ConnectorContext context) {}

        @Override
        public Status poll(Batch<Long> batch, Duration wait) {
            gaps.passed(POLL);
            batch.addAll(keys.subList(next, next + POLL));
            next = (next + POLL) % KEYS;
            return Status.MORE;
        }

        @Override
        public Map<String, String> position() {
            return Map.of();
        }
    }

    /** The times between elements on the job's thread, by the wall clock, once all keys are there. */
    private static final class Gaps {
        /** The longest gap before each checkpoint, and then that within it. */
        private final long[] longest = new long[2 * CHECKPOINTS];

        private final long[] nanos = new long[2];
        private final long[] elements = new long[2];
        private long cpu;
        private long mostCpu;
        private long seen;
        private long last;
        private int phase;
        private int phaseOfGap;
        private volatile boolean done;

        void passed(int count) {
            boolean filling = seen < KEYS;
            seen += count;
            if (filling && seen >= KEYS) {
                // The keys of a job that has run for a while are old, and no young collection copies them.
                System.gc();
            }
            long now = System.nanoTime();
            // A gap counts for a checkpoint if that was under way at either of its ends.
            int counts = phaseOfGap % 2 == 1 ? phaseOfGap : Math.min(phase, phaseOfGap + 1);
            if (!filling && counts < longest.length) {
                longest[counts] = Math.max(longest[counts], now - last);
                nanos[counts % 2] += now - last;
                elements[counts % 2] += count;
            }
            if (seen % POLL == 0) {
                noteCpu(counts > 1 && counts < longest.length);
            }
            last = now;
            phaseOfGap = phase;
            if (phase >= longest.length && !done) {
                done = true;
            }
        }

        /** The thread's own time for a few elements leaves out the waits for a core, and is too dear to read for each. */
        private void noteCpu(boolean counts) {
            long before = cpu;
            cpu = JvmMeters.cpuNanos();
            mostCpu = counts ? Math.max(mostCpu, cpu - before) : mostCpu;
        }

        void began() {
            phase += seen >= KEYS ? 1 : 0;
        }

        void ended() {
            phase += phase % 2;
        }

        boolean isDone() {
            return done;
        }

        /** The first checkpoint also loads and compiles the code, so it stands apart. */
        String figures() {
            return String.format(
                    Locale.ROOT,
                    "longest-pause-ms=%.1f on-cpu-ms=%.1f in-first-ms=%.1f between-ms=%.1f checkpoint-ms=%.0f events/s=%.0f between-events/s=%.0f",
                    longestFrom(3) / 1e6,
                    mostCpu / 1e6,
                    longest[1] / 1e6,
                    longestFrom(2) / 1e6,
                    nanos[1] / 1e6 / CHECKPOINTS,
                    elements[1] * 1e9 / nanos[1],
                    elements[0] * 1e9 / nanos[0]);
        }

        private long longestFrom(int first) {
            long most = 0;
            for (int i = first; i < longest.length; i += 2) {
                most = Math.max(most, longest[i]);
            }
            return most;
        }
    }
}
