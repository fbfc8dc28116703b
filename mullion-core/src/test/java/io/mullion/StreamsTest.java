package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.process.ProcessAllWindowFunction;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamsTest {
    private final Pipeline pipeline = Pipeline.create();
    private final List<String> out = new ArrayList<>();

    private Input<Long> times(String name, WatermarkStrategy<Long> strategy) {
        return pipeline.input(name, strategy.withTimestampAssigner((time, previous) -> time));
    }

    private void countPerTen(DataStream<Long> stream) {
        stream.windowAll(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.count())
                .forEachFiring(firing -> out.add(firing.window().getStart() + ":" + firing.value()));
    }

    @Test
    void watermarkFollowsEachElement() {
        Input<Long> input = times("times", WatermarkStrategy.forBoundedOutOfOrderness(ms(2)));
        countPerTen(input);
        Job job = pipeline.start();
        List.of(1L, 11L, 9L).forEach(time -> job.push(input, time));
        assertThat(out).isEmpty();
        job.push(input, 12L);
        assertThat(out).containsExactly("0:2");
        job.push(input, 9L);
        assertThat(job.stats().lateElements()).isEqualTo(1);
    }

    @Test
    void mapFilterAndFlatMapKeepTimestamps() {
        Input<Long> input = times("times", WatermarkStrategy.noWatermarks());
        input.filter(n -> n % 2 == 1)
                .map(n -> n * 10)
                .<String>flatMap((n, collector) -> List.of("x", "y").forEach(s -> collector.collect(s + n)))
                .forEachTimestamped((text, timestamp) -> out.add(text + "@" + timestamp));
        Job job = pipeline.start();
        List.of(2L, 3L).forEach(time -> job.push(input, time));
        assertThat(out).containsExactly("x30@3", "y30@3");
    }

    @Test
    void windowsChain() {
        Input<Long> input = times("times", WatermarkStrategy.forMonotonousTimestamps());
        input.keyBy(n -> n % 2)
                .window(TumblingEventTimeWindows.of(ms(5)))
                .aggregate(Aggregates.sumLong(n -> n))
                .windowAll(TumblingEventTimeWindows.of(ms(10)))
                .max(sum -> sum)
                .forEachFiring(firing -> out.add(firing.timestamp() + ":" + firing.value()));
        Job job = pipeline.start();
        for (long time = 0; time <= 10; time++) {
            job.push(input, time);
        }
        assertThat(out).containsExactly("9:" + (5 + 7 + 9));
        job.finish();
        assertThat(out).endsWith("19:10");
        assertThat(job.stats().lateElements()).isZero();
    }

    @Test
    void chainedProcessingTimeWindowCatchesUpBeforeItTakesResults() {
        Input<Long> input = pipeline.input("numbers");
        input.windowAll(TumblingProcessingTimeWindows.of(ms(5)))
                .sum(n -> n)
                .windowAll(ProcessingTimeSessionWindows.withGap(ms(8)))
                .sum(n -> n)
                .forEachFiring(firing -> out.add(firing.window().getStart() + ":" + firing.value()));
        Job job = pipeline.start();
        job.push(input, 1L);
        job.advanceClock(5);
        job.push(input, 2L);
        job.advanceClock(13);
        job.advanceClock(20);
        assertThat(out).containsExactly("5:1", "13:2");
    }

    @Test
    void sideOutputsAreStreamsWithTimestampsAndWatermarks() {
        OutputTag<Long> late = new OutputTag<>("late") {};
        OutputTag<Long> sizes = new OutputTag<>("sizes");
        Input<Long> input = times("times", WatermarkStrategy.forMonotonousTimestamps());
        SingleOutputStreamOperator<String> results = input.windowAll(TumblingEventTimeWindows.of(ms(5)))
                .sideOutputLateData(late)
                .aggregate(Aggregates.count(), new ProcessAllWindowFunction<Long, String, TimeWindow>() {
                    @Override
                    public void process(Context context, Iterable<Long> counts, Collector<String> collector) {
                        context.output(sizes, counts.iterator().next());
                    }
                });
        results.getSideOutput(new OutputTag<Long>("late")).forEachTimestamped((n, time) -> out.add("late@" + time));
        countPerTen(results.getSideOutput(sizes));
        Job job = pipeline.start();
        List.of(1L, 6L, 2L, 10L).forEach(time -> job.push(input, time));
        assertThat(out).containsExactly("late@2", "0:2");
        assertThat(job.stats().lateElements()).isEqualTo(1);
    }

    @Test
    void unionWaitsForItsSlowestStream() {
        Input<Long> a = times("a", WatermarkStrategy.forMonotonousTimestamps());
        Input<Long> b = times("b", WatermarkStrategy.forMonotonousTimestamps());
        countPerTen(a.union(b));
        Job job = pipeline.start();
        job.push(a, 1L);
        job.push(a, 50L);
        job.push(b, 2L);
        assertThat(out).isEmpty();
        job.push(b, 10L);
        assertThat(out).containsExactly("0:2");
    }

    @Test
    void idleStreamHoldsNothingBackUntilItHasCaughtUp() {
        Input<Long> a = times("a", WatermarkStrategy.forMonotonousTimestamps());
        Input<Long> b =
                times("b", WatermarkStrategy.<Long>forMonotonousTimestamps().withIdleness(ms(100)));
        countPerTen(a.union(b));
        Job job = pipeline.start();
        job.push(b, 1L);
        job.push(a, 15L);
        job.advanceClock(10);
        job.advanceClock(110);
        assertThat(out).isEmpty();
        job.advanceClock(111);
        assertThat(out).containsExactly("0:1");
        job.push(b, 12L);
        job.push(a, 25L);
        assertThat(out).containsExactly("0:1", "10:2");
        job.push(b, 26L);
        job.push(a, 45L);
        assertThat(out).hasSize(2);
    }

    @Test
    void finishLosesNothingThatAnIdleStreamStillHolds() {
        Input<Long> a = times("a", WatermarkStrategy.forMonotonousTimestamps());
        Input<Long> b =
                times("b", WatermarkStrategy.<Long>forMonotonousTimestamps().withIdleness(ms(1)));
        countPerTen(a.union(b.windowAll(TumblingEventTimeWindows.of(ms(100))).sum(n -> n)));
        Job job = pipeline.start();
        job.push(b, 1L);
        job.advanceClock(10);
        job.advanceClock(20);
        job.push(a, 15L);
        job.finish();
        assertThat(out).containsExactly("10:1", "90:1");
    }

    @Test
    void newTimestampsLetATimeWindowFollowACountWindow() {
        Input<Long> input = pipeline.input("numbers");
        countPerTen(input.countWindowAll(2)
                .sum(n -> n)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((sum, old) -> sum)));
        Job job = pipeline.start();
        job.advanceWatermark(input, 1000);
        List.of(1L, 2L, 3L, 4L, 5L, 6L).forEach(n -> job.push(input, n));
        job.finish();
        assertThat(out).containsExactly("0:2", "10:1");
    }

    @Test
    void unionOfAnEndedAndAnIdleStreamIsIdle() {
        Input<Long> a = times("a", WatermarkStrategy.forMonotonousTimestamps());
        Input<Long> b =
                times("b", WatermarkStrategy.<Long>forMonotonousTimestamps().withIdleness(ms(1)));
        Input<Long> c = times("c", WatermarkStrategy.forMonotonousTimestamps());
        countPerTen(a.union(b).union(c));
        Job job = pipeline.start();
        job.advanceWatermark(a, Long.MAX_VALUE);
        job.advanceClock(10);
        job.advanceClock(20);
        List.of(1L, 10L).forEach(time -> job.push(c, time));
        assertThat(out).containsExactly("0:1");
    }

    @Test
    void timestampOfAGlobalWindowsResultDoesNotMoveTheWatermark() {
        Input<Long> input = times("times", WatermarkStrategy.forMonotonousTimestamps());
        countPerTen(input.filter(time -> time < 10));
        Job job = pipeline.start();
        List.of(1L, Long.MAX_VALUE, 2L).forEach(time -> job.push(input, time));
        job.finish();
        assertThat(out).containsExactly("0:2");
    }
}
