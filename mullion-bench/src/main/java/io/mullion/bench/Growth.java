package io.mullion.bench;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** Measures what ten times the rows, the keys or the open windows cost Mullion. Argument: the shape. */
final class Growth {
    static final List<String> SHAPES = List.of(
            "rows",
            "keys",
            "tumbling-shuffled",
            "tumbling-newest-first",
            "sliding-shuffled",
            "sliding-newest-first",
            "session-shuffled",
            "session-newest-first",
            "hash-map-shuffled");

    private static final int SMALL = 100_000;
    private static final int ROUNDS = 5;
    private static final int SMALL_PASSES = 5;
    private static final int STEP = 1_000;

    private record Cost(long nanos, long bytes) {}

    private final String shape;
    private final Event[] events;

    /**
     * The shape {@code rows} has 10n rows over 1,000 keys. The shape {@code keys} has n keys, with three rows each on
     * average. The other shapes have one key, with one row in each of n steps of time.
     */
    private Growth(String shape, int n) {
        this.shape = shape;
        List<Event> list = new ArrayList<>();
        Long[] keys = new Long[shape.equals("keys") ? n : shape.equals("rows") ? 1_000 : 1];
        Arrays.setAll(keys, k -> Checksum.mix(k + 1L));
        int count = shape.equals("rows") ? 10 * n : shape.equals("keys") ? 3 * n : n;
        long[] steps = new long[count];
        Arrays.setAll(steps, i -> shape.endsWith("newest-first") ? count - 1 - i : i);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < count; i++) {
            int drawn = shape.endsWith("shuffled") ? random.nextInt(i, count) : i;
            Event event = new Event();
            event.key = keys[random.nextInt(keys.length)];
            event.value = 1;
            event.timestamp = shape.equals("keys") ? 0 : shape.equals("rows") ? i / 10 : steps[drawn] * STEP;
            steps[drawn] = steps[i];
            list.add(event);
        }
        events = list.toArray(new Event[0]);
    }

    public static void main(String[] args) {
        Growth small = new Growth(args[0], SMALL);
        Growth large = new Growth(args[0], 10 * SMALL);
        large.pass(false);
        // The sizes take turns, so that a change in the machine's speed touches both.
        double[] times = new double[ROUNDS];
        long nanos = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long smallNanos = 0;
            for (int i = 0; i < SMALL_PASSES; i++) {
                smallNanos += small.pass(false).nanos;
            }
            nanos = large.pass(false).nanos;
            times[round] = (double) nanos * SMALL_PASSES / smallNanos;
        }
        Arrays.sort(times);
        long bytes = large.pass(true).bytes;
        System.out.printf(
                Locale.ROOT,
                "mullion growth:%s time=%.1fx memory=%.1fx ms=%.0f megabytes=%.1f%n",
                args[0],
                times[ROUNDS / 2],
                (double) bytes / small.pass(true).bytes,
                nanos / 1e6,
                bytes / 1e6);
    }

    private Cost pass(boolean weigh) {
        return shape.startsWith("hash-map") ? yardstick(weigh) : windows(weigh);
    }

    /** Work that is O(1) for each row, to show what the processor's caches alone add. */
    private Cost yardstick(boolean weigh) {
        long bytes = weigh ? JvmMeters.liveBytes() : 0;
        long start = JvmMeters.cpuNanos();
        Map<Long, Long> sums = new HashMap<>();
        for (Event event : events) {
            sums.merge(event.timestamp, event.value, Long::sum);
        }
        bytes = weigh ? JvmMeters.liveBytes() - bytes : 0;
        check(sums.values().stream().mapToLong(sum -> sum).sum());
        return new Cost(JvmMeters.cpuNanos() - start, bytes);
    }

    private Cost windows(boolean weigh) {
        Pipeline pipeline = Pipeline.create();
        WatermarkStrategy<Event> strategy =
                shape.equals("rows") ? WatermarkStrategy.forMonotonousTimestamps() : WatermarkStrategy.noWatermarks();
        Input<Event> input = pipeline.input("events", strategy.withTimestampAssigner((event, none) -> event.timestamp));
        long[] total = {0};
        input.keyBy(event -> event.key)
                .window(assigner())
                .aggregate(Aggregates.sumLong(event -> event.value))
                .forEach(sum -> total[0] += sum);
        Job job = pipeline.start();
        long bytes = weigh ? JvmMeters.liveBytes() : 0;
        long start = JvmMeters.cpuNanos();
        job.pushAll(input, Arrays.asList(events));
        bytes = weigh ? JvmMeters.liveBytes() - bytes : 0;
        job.finish();
        long nanos = JvmMeters.cpuNanos() - start;
        check(total[0]);
        return new Cost(nanos, bytes);
    }

    private void check(long total) {
        if (total != (long) events.length * (isSliding() ? 10 : 1)) {
            throw new IllegalStateException("The windows of " + shape + " add up to " + total + ".");
        }
    }

    private boolean isSliding() {
        return shape.equals("rows") || shape.startsWith("sliding");
    }

    private WindowAssigner<Object, TimeWindow> assigner() {
        if (isSliding()) {
            return SlidingEventTimeWindows.of(Duration.ofMillis(10 * STEP), Duration.ofMillis(STEP));
        }
        return shape.startsWith("session")
                ? EventTimeSessionWindows.withGap(Duration.ofMillis(STEP / 2))
                : TumblingEventTimeWindows.of(Duration.ofMillis(STEP));
    }
}
