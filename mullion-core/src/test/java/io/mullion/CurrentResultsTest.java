package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.codec.Codec;
import io.mullion.evictors.CountEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.functions.Combinable;
import io.mullion.functions.JoinFunction;
import io.mullion.functions.OutputTag;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.Firing;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** None of these jobs has checkpoints, so nothing that they hold has to be storable. */
class CurrentResultsTest {
    /** It is not serializable, and has no constructor without arguments. */
    private static final class Box {
        long value;

        Box(long value) {
            this.value = value;
        }
    }

    /** It cannot be copied. */
    private record Task(Thread owner) {}

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Box> boxes = pipeline.input("boxes");
    private final List<Object> emitted = new ArrayList<>();

    private WindowedStream<Box, String, TimeWindow> tumbling() {
        return boxes.keyBy(box -> "a").window(TumblingEventTimeWindows.of(ms(10)));
    }

    private static List<Object> values(List<? extends Firing<?, ?, ?>> results) {
        return results.stream().<Object>map(Firing::value).toList();
    }

    private static long emptyAll(Iterable<Box> full) {
        long sum = 0;
        for (Box box : full) {
            sum += box.value;
            box.value = 0;
        }
        return sum;
    }

    /** Looks twice after each of the elements 1 and 2, and expects their sum, also from the firing. */
    private void assertSumsSurviveLooks(WindowResults<Long, String, TimeWindow> sums) {
        sums.forEach(emitted::add);
        try (Job job = pipeline.start()) {
            for (long value = 1; value <= 2; value++) {
                job.push(boxes, new Box(value), 1);
                var expected = new Firing<>("a", new TimeWindow(0, 10), 2 * value - 1, Timing.EARLY);
                assertThat(job.currentResults(sums, "a")).containsExactly(expected);
                assertThat(job.currentResults(sums, "a")).containsExactly(expected);
            }
            assertThat(job.currentResults(sums, "b")).isEmpty();
            job.finish();
        }
        assertThat(emitted).containsExactly(3L);
    }

    @Test
    void aWindowFunctionMayChangeTheElements() {
        assertSumsSurviveLooks(tumbling().<Long>apply((key, window, all, out) -> out.collect(emptyAll(all))));
    }

    @Test
    void aReduceFunctionMayChangeWhatAnEvictorLeaves() {
        assertSumsSurviveLooks(tumbling()
                .evictor(CountEvictor.of(5))
                .<Long>reduce(
                        (a, b) -> {
                            a.value += b.value;
                            return a;
                        },
                        (key, window, one, out) -> out.collect(emptyAll(one))));
    }

    @Test
    void aWindowFunctionMayChangeTheElementsInAnAggregatesResult() {
        assertSumsSurviveLooks(aggregateAndEmpty(Aggregates.top(5, Comparator.comparingLong((Box box) -> box.value))));
    }

    private <A> WindowResults<Long, String, TimeWindow> aggregateAndEmpty(
            AggregateFunction<Box, A, List<Box>> function) {
        return tumbling()
                .<A, List<Box>, Long>aggregate(
                        function,
                        (key, window, one, out) ->
                                out.collect(emptyAll(one.iterator().next())));
    }

    @Test
    void getResultMayChangeTheAccumulator() {
        assertSumsSurviveLooks(tumbling().aggregate(new AggregateFunction<Box, List<Box>, Long>() {
            @Override
            public List<Box> createAccumulator() {
                return new ArrayList<>();
            }

            @Override
            public List<Box> add(Box box, List<Box> all) {
                all.add(box);
                return all;
            }

            @Override
            public Long getResult(List<Box> all) {
                return emptyAll(all);
            }

            @Override
            public List<Box> merge(List<Box> a, List<Box> b) {
                throw new UnsupportedOperationException();
            }
        }));
    }

    @Test
    void stateIsReadButNotChangedAndSideOutputsGoNowhere() {
        var side = new OutputTag<String>("side");
        var counts = tumbling()
                .trigger(CountTrigger.of(1))
                .process(new ProcessWindowFunction<Box, String, String, TimeWindow>() {
                    @Override
                    public void process(String key, Context context, Iterable<Box> all, Collector<String> out)
                            throws Exception {
                        var value = context.globalState().getState(new ValueStateDescriptor<>("value", Box.class));
                        var list = context.windowState().getListState(new ListStateDescriptor<>("list", Box.class));
                        var map = context.globalState()
                                .getMapState(new MapStateDescriptor<>("map", String.class, Box.class));
                        if (value.value() == null) {
                            value.update(new Box(0));
                            map.put("box", new Box(0));
                        }
                        list.add(new Box(0));
                        List<Long> seen = new ArrayList<>();
                        list.get().forEach(box -> seen.add(++box.value));
                        out.collect(++Objects.requireNonNull(value.value()).value + " " + seen + " "
                                + ++Objects.requireNonNull(map.get("box")).value);
                        context.output(side, "side");
                    }
                });
        counts.forEach(emitted::add);
        counts.getSideOutput(side).forEach(emitted::add);
        try (Job job = pipeline.start()) {
            job.push(boxes, new Box(1), 1);
            job.push(boxes, new Box(1), 11);
            assertThat(values(job.currentResults(counts, "a"))).containsExactly("3 [2, 1] 3", "3 [2, 1] 3");
            job.push(boxes, new Box(1), 1);
        }
        assertThat(emitted).containsExactly("1 [1] 1", "side", "2 [1] 2", "side", "3 [2, 1] 3", "side");
    }

    @Test
    void anEmptyWindowSeesTheGlobalStateAlsoWithEarlyFirings() {
        var numbered = tumbling()
                .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(4)))
                .fillEmptyWindows()
                .process(new ProcessWindowFunction<Box, Long, String, TimeWindow>() {
                    @Override
                    public void process(String key, Context context, Iterable<Box> all, Collector<Long> out)
                            throws Exception {
                        var firings = context.globalState().getState(new ValueStateDescriptor<>("firings", Long.class));
                        long number = Objects.requireNonNullElse(firings.value(), 0L) + 1;
                        firings.update(number);
                        out.collect(number);
                    }
                });
        numbered.forEach(emitted::add);
        try (Job job = pipeline.start()) {
            assertThat(job.plans().get(0).algorithm()).isEqualTo("aligned");
            job.push(boxes, new Box(1), 1);
            job.advanceWatermark(boxes, 3);
            job.advanceWatermark(boxes, 9);

            assertThat(job.currentResults(numbered, "a"))
                    .containsExactly(new Firing<>("a", new TimeWindow(10, 20), 3L, Timing.EARLY));
            job.advanceWatermark(boxes, 19);
        }
        assertThat(emitted).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aJoinGivesEachPairAlthoughOnlyOneSideHasACodec() {
        Input<Task> tasks = pipeline.input("tasks");
        var pairs = boxes.join(tasks.withCodec(new SharingCodec()))
                .where(box -> "a")
                .equalTo(task -> "a")
                .window(TumblingEventTimeWindows.of(ms(10)))
                .apply((JoinFunction<Box, Task, Long>) (box, task) -> box.value++);
        try (Job job = pipeline.start()) {
            job.push(boxes, new Box(1), 1);
            job.push(boxes, new Box(5), 1);
            assertThat(job.currentResults(pairs, "a")).isEmpty();
            job.push(tasks, new Task(Thread.currentThread()), 1);
            assertThat(values(job.currentResults(pairs, "a"))).containsExactly(1L, 5L);
            assertThat(values(job.currentResults(pairs, "a"))).containsExactly(1L, 5L);
        }
    }

    private static final class SharingCodec implements Codec<Task> {
        @Override
        public void write(Task task, DataOutput out) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Task read(DataInput in) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Task copy(Task task) {
            return task;
        }
    }

    @Test
    void whatCannotBeCopiedIsRefusedUntilItHasACodec() {
        Input<Task> tasks = pipeline.input("tasks");
        var first = tasks.windowAll(TumblingEventTimeWindows.of(ms(10))).reduce((a, b) -> a);
        first.forEach(emitted::add);
        Task task = new Task(Thread.currentThread());
        try (Job job = pipeline.start()) {
            job.push(tasks, task, 1);
            assertThatThrownBy(() -> job.currentResults(first, NoKey.NONE))
                    .isInstanceOf(QueryFailedException.class)
                    .hasMessageContainingAll("java.lang.Thread cannot be copied", "Pipeline.registerType");
            job.finish();
        }
        assertThat(emitted).containsExactly(task);

        pipeline.registerType(Task.class, new SharingCodec());
        try (Job job = pipeline.start()) {
            job.push(tasks, task, 1);
            assertThat(values(job.currentResults(first, NoKey.NONE))).containsExactly(task);
        }
    }

    @Test
    void aLiveJobOutlivesALookThatFails() throws InterruptedException {
        var sums = tumbling().<Long>apply((key, window, all, out) -> {
            long sum = emptyAll(all);
            out.collect(sum);
            if (sum == 1) {
                throw new InterruptedException("too few");
            } else if (sum == 2) {
                throw new AssertionError("still too few");
            }
        });
        sums.forEach(emitted::add);
        var foreign = Pipeline.create()
                .<Event>input("other")
                .keyBy(Event::key)
                .countWindow(2)
                .aggregate(Fixtures.sum());
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            job.push(boxes, new Box(1), 1);
            assertThatThrownBy(() -> job.currentResults(sums, "a"))
                    .isInstanceOf(QueryFailedException.class)
                    .hasMessageContainingAll("for the key a in", "goes on", "too few")
                    .hasCauseInstanceOf(InterruptedException.class);
            job.push(boxes, new Box(1), 1);
            assertThatThrownBy(() -> job.currentResults(sums, "a")).hasMessage("still too few");
            assertThatThrownBy(() -> job.currentResults(foreign, "a")).hasMessageContaining("not among this job's");
            assertThatThrownBy(() -> job.currentResults(sums, "a", -1)).isInstanceOf(IllegalArgumentException.class);
            job.push(boxes, new Box(1), 1);
            assertThat(values(job.currentResults(sums, "a"))).containsExactly(3L);
            job.drain();
        }
        assertThat(emitted).containsExactly(3L);
    }

    @Test
    void aSlidingCountWindowDropsWholeGroups() {
        var plain = boxes.keyBy(box -> "a").countWindow(100, 10).aggregate(Aggregates.count());
        var flushed =
                boxes.keyBy(box -> "a").countWindow(100, 10).flushUnfinished().aggregate(Aggregates.count());
        try (Job job = pipeline.start()) {
            LongStream.range(0, 105).forEach(i -> job.push(boxes, new Box(i)));
            assertThat(values(job.currentResults(plain, "a"))).containsExactly(95L);
            assertThat(values(job.currentResults(flushed, "a"))).containsExactly(100L);
        }
    }

    private record CountingMerges(AtomicInteger merges) implements AggregateFunction<Box, Long, Long>, Combinable {
        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Box box, Long count) {
            return count + 1;
        }

        @Override
        public Long getResult(Long count) {
            return count;
        }

        @Override
        public Long merge(Long a, Long b) {
            merges.incrementAndGet();
            return a + b;
        }
    }

    @Test
    void ofMillionsOfWindowsTheEarliestCostAFewMergesEach() {
        AtomicInteger merges = new AtomicInteger();
        var counts = boxes.keyBy(box -> "a")
                .window(SlidingEventTimeWindows.of(ms(5_000_000), ms(1)))
                .aggregate(new CountingMerges(merges));
        try (Job job = pipeline.start()) {
            LongStream.range(0, 20_000).forEach(time -> job.push(boxes, new Box(1), time));
            assertThat(values(job.currentResults(counts, "a")))
                    .isEqualTo(LongStream.rangeClosed(1, 10_000).boxed().toList());
            assertThat(merges.get()).isLessThan(50_000);
        }
    }
}
