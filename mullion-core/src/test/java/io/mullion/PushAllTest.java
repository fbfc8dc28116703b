package io.mullion;

import static io.mullion.Fixtures.ms;
import static io.mullion.Fixtures.sum;
import static io.mullion.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.OutputTag;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.Firing;
import io.mullion.windows.TimeWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Batches give exactly what single elements give, in the same order. */
class PushAllTest {
    private static final OutputTag<Event> LATE = new OutputTag<>("late");
    private static final SlidingEventTimeWindows SLIDING = SlidingEventTimeWindows.of(ms(25), ms(10));

    private static final List<Function<KeyedStream<Event, String>, WindowResults<?, ?, ?>>> DEFINITIONS = List.of(
            s -> s.window(TumblingEventTimeWindows.of(ms(20)))
                    .sideOutputLateData(LATE)
                    .aggregate(sum()),
            s -> s.window(TumblingEventTimeWindows.of(ms(20)))
                    .allowedLateness(ms(30))
                    .apply(values()),
            s -> s.window(SlidingEventTimeWindows.of(ms(5), ms(10))).aggregate(sum()),
            s -> s.window(SLIDING).allowedLateness(ms(30)).aggregate(sum()),
            s -> s.window(SLIDING).aggregate(sum()),
            s -> s.window(SLIDING).apply(values()),
            s -> s.window(SLIDING).reduce((a, b) -> new Event(a.key(), a.value() * 31 + b.value())),
            s -> s.window(SlidingProcessingTimeWindows.of(ms(25), ms(10))).aggregate(sum()),
            s -> s.window(EventTimeSessionWindows.withGap(ms(4))).apply(values()),
            s -> s.countWindow(2).aggregate(sum()),
            s -> s.map(e -> e)
                    .keyBy(Event::key)
                    .window(SLIDING)
                    .trigger(CountTrigger.of(2))
                    .aggregate(sum()));

    private static List<Object> play(
            Function<KeyedStream<Event, String>, WindowResults<?, ?, ?>> definition,
            List<List<Event>> batches,
            boolean together) {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input(
                "events",
                WatermarkStrategy.<Event>forBoundedOutOfOrderness(ms(3)).withTimestampAssigner((e, old) -> e.value()));
        List<Object> out = new ArrayList<>();
        WindowResults<?, ?, ?> results = definition.apply(input.keyBy(Event::key));
        results.forEachFiring(out::add);
        results.getSideOutput(LATE).forEach(out::add);
        Job job = pipeline.start();
        long clock = 0;
        for (List<Event> batch : batches) {
            if (together) {
                job.pushAll(input, batch);
            } else {
                batch.forEach(event -> job.push(input, event));
            }
            job.advanceClock(clock += 3);
            out.add(job.stats());
        }
        job.finish();
        out.add(job.stats());
        return out;
    }

    @Test
    void agreesWithPush() {
        for (int seed = 0; seed < 7; seed++) {
            Random random = new Random(seed);
            int keys = seed == 0 ? 8_000 : 1 + random.nextInt(20);
            int perMillisecond = seed == 0 ? 400 : 1 + seed % 3 * 4;
            List<List<Event>> batches = new ArrayList<>();
            for (int i = 0; i < (seed == 0 ? 30_000 : 2_000); ) {
                List<Event> batch = new ArrayList<>();
                for (int left = random.nextInt(400); left > 0; left--, i++) {
                    int delay = random.nextInt(5) == 0 ? random.nextInt(60) : 0;
                    batch.add(new Event("k" + random.nextInt(keys), (long) i / perMillisecond - delay));
                }
                batches.add(batch);
            }
            for (int i = 0; i < DEFINITIONS.size(); i++) {
                assertThat(play(DEFINITIONS.get(i), batches, true))
                        .as("seed %d, definition %d", seed, i)
                        .hasAtLeastOneElementOfType(Firing.class)
                        .isEqualTo(play(DEFINITIONS.get(i), batches, false));
            }
        }
    }

    @Test
    void failureInABatchNamesItsKeyAndWindow() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input =
                pipeline.input("events", WatermarkStrategy.<Event>noWatermarks().withTimestampAssigner((e, old) -> 1));
        input.keyBy(Event::key)
                .window(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.sumLong(e -> 1 / e.value()));
        Job job = pipeline.start();
        job.pushAll(input, List.of(new Event("a", 1), new Event("b", 1)));
        assertThatThrownBy(() -> job.pushAll(input, List.of(new Event("a", 1), new Event("b", 0))))
                .hasMessageContaining("key b in " + new TimeWindow(0, 10));
    }

    @Test
    void idlenessComesAfterTheElementsBeforeIt() {
        WatermarkGenerator<Long> idleAtThree = new WatermarkGenerator<>() {
            @Override
            public void onEvent(Long time, long timestamp, WatermarkOutput output) {
                output.emitWatermark(new Watermark(timestamp - 1));
                if (time == 3) {
                    output.markIdle();
                }
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {}
        };
        Pipeline pipeline = Pipeline.create();
        Input<Long> ahead = pipeline.input("ahead");
        Input<Long> behind = pipeline.input(
                "behind",
                WatermarkStrategy.<Long>forGenerator(context -> idleAtThree)
                        .withTimestampAssigner((time, old) -> time));
        List<Long> counts = new ArrayList<>();
        ahead.union(behind)
                .windowAll(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.count())
                .forEach(counts::add);
        Job job = pipeline.start();
        job.advanceWatermark(ahead, 100);
        job.pushAll(behind, List.of(1L, 2L, 3L));
        assertThat(counts).containsExactly(3L);
    }
}
