package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.WindowEndTrigger;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ListenerTest {
    @Test
    void slidingWindowsTellOfLatenessWindowByWindow() {
        var probe = new Probe(
                keyed -> keyed.window(SlidingEventTimeWindows.of(ms(10), ms(5))).allowedLateness(ms(5)));
        probe.push("a", 7).push("b", 7).watermark(9).push("a", 3).watermark(14).push("a", 4);
        assertThat(probe.story.lines)
                .containsExactly(
                        "assigned @7 5-15",
                        "assigned @7 0-10",
                        "fired 0-10 ON_TIME",
                        "result 1",
                        "assigned @3 0-10",
                        "fired 0-10 LATE",
                        "result 2",
                        "cleaned up 0-10",
                        "fired 5-15 ON_TIME",
                        "result 1",
                        "late @4");
    }

    @Test
    void sessionsTellOfMerges() {
        var probe = new Probe(keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(10))));
        probe.push("a", 0, 20, 10, 5).job.finish();
        assertThat(probe.story.lines)
                .containsExactly(
                        "assigned @0 0-10",
                        "assigned @20 20-30",
                        "merged [0-10, 20-30] 0-30",
                        "assigned @10 0-30",
                        "assigned @5 0-30",
                        "fired 0-30 ON_TIME",
                        "result 4",
                        "cleaned up 0-30");
    }

    @Test
    void countWindowsTellOfEvictionsAndPurges() {
        assertThat(new Probe(keyed -> keyed.countWindow(1, 2)).push("a", 1, 2).story.lines)
                .containsExactly(
                        "assigned @1 global", "assigned @2 global", "fired global EARLY", "evicted @1", "result 1");
        assertThat(new Probe(keyed -> keyed.countWindow(1)).push("a", 1).story.lines)
                .containsExactly("assigned @1 global", "fired global EARLY", "result 1", "purged global");
    }

    @Test
    void batchesAndGapsAreToldToo() {
        assertThat(new Probe(keyed -> keyed.window(BatchWindows.of(2, ms(10)))).push("a", 1, 2).story.lines)
                .containsExactly(
                        "assigned @1 1-11", "assigned @2 1-11", "fired 1-11 ON_TIME", "result 2", "cleaned up 1-11");
        assertThat(new Probe(keyed -> keyed.window(SlidingEventTimeWindows.of(ms(2), ms(10)))).push("a", 5).story.lines)
                .containsExactly("unassigned @5");
    }

    @Test
    void pushAllHidesNoElement() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input(
                "in", WatermarkStrategy.<Event>noWatermarks().withTimestampAssigner((event, none) -> event.value()));
        var story = new Story("a");
        input.keyBy(Event::key)
                .window(TumblingEventTimeWindows.of(ms(1000)))
                .aggregate(Fixtures.sum())
                .listen(story);
        pipeline.start()
                .pushAll(
                        input,
                        LongStream.range(0, 500)
                                .mapToObj(time -> new Event("a", time))
                                .toList());
        assertThat(story.lines).hasSize(500);
    }

    private static final List<Function<KeyedStream<Event, String>, WindowedStream<Event, String, ?>>> FAST = List.of(
            keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10))),
            keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                    .allowedLateness(ms(15))
                    .fillEmptyWindows(),
            keyed -> keyed.window(SlidingEventTimeWindows.of(ms(10), ms(4))).allowedLateness(ms(7)),
            keyed -> keyed.window(SlidingEventTimeWindows.of(ms(3), ms(5))),
            keyed -> keyed.window(CumulativeWindows.of(ms(20), ms(6))),
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(4))),
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(4))).allowedLateness(ms(9)),
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)).withMaxLength(ms(12)))
                    .allowedLateness(ms(3)),
            keyed -> keyed.window(SlidingProcessingTimeWindows.of(ms(10), ms(5))),
            keyed -> keyed.window(ProcessingTimeSessionWindows.withGap(ms(4))),
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(4)))
                    .allowedLateness(ms(9))
                    .trigger(WindowEndTrigger.inEventTime()),
            keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                    .fillEmptyWindows()
                    .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(3))),
            keyed -> keyed.window(SlidingEventTimeWindows.of(ms(30), ms(4)))
                    .allowedLateness(ms(7))
                    .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(5))),
            keyed -> keyed.window(CumulativeWindows.of(ms(20), ms(6)))
                    .allowedLateness(ms(7))
                    .trigger(WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ms(15))),
            keyed -> keyed.window(SlidingProcessingTimeWindows.of(ms(20), ms(5)))
                    .flushUnfinished()
                    .trigger(WindowEndTrigger.inProcessingTime().withEarlyFirings(ms(7))),
            keyed -> keyed.countWindow(3).flushUnfinished().expireAfter(ms(12)),
            keyed -> keyed.countWindow(5, 2));

    /** Fast algorithms add a late element to all its windows before the first fires, so a step's lines are sorted. */
    @Test
    void everyAlgorithmTellsAndListsTheSameAndLookingChangesNothing() {
        for (int seed = 0; seed < 20 * FAST.size(); seed++) {
            var window = FAST.get(seed % FAST.size());
            var fast = new Probe(window);
            var general = new Probe(window, JobOptions.defaults().withGeneralAlgorithm(), true);
            var plain = new Probe(window, JobOptions.defaults(), false);
            assertThat(fast.job.plans().get(0).algorithm()).isNotEqualTo("general");
            Random random = new Random(seed);
            for (int step = 0; step < 80; step++) {
                String key = random.nextInt(4) == 0 ? "b" : "a";
                long time = 2L * step - random.nextInt(25);
                boolean element = random.nextInt(4) > 0;
                for (Probe probe : List.of(fast, general, plain)) {
                    probe.story.lines.clear();
                    if (element) {
                        probe.push(key, time);
                    } else {
                        probe.watermark(time).job.advanceClock(2L * step);
                    }
                }
                String where = "seed " + seed + ", step " + step;
                assertThat(fast.story.lines).as(where).containsExactlyInAnyOrderElementsOf(general.story.lines);
                assertThat(fast.job.openWindows("a")).as(where).isEqualTo(general.job.openWindows("a"));
                assertThat(fast.job.inspect().definitions().get(0).openWindows())
                        .as(where)
                        .isEqualTo(
                                general.waits("a").size() + general.waits("b").size());
            }
            assertThat(fast.results).as("seed " + seed).isNotEmpty().isEqualTo(plain.results);
        }
    }
}
