package io.mullion;

import static io.mullion.Timeline.ms;
import static io.mullion.Timeline.sum;
import static io.mullion.Timeline.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowStagger;
import io.mullion.evictors.TimeEvictor;
import io.mullion.process.WindowFunction;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WindowsTest {
    @Test
    void lateElementFiresOnlyWindowsStillKept() {
        Timeline.of(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                        .allowedLateness(ms(5))
                        .aggregate(sum()))
                .element("a", 7, 1)
                .watermark(9)
                .emits(Timing.ON_TIME, "a [0,10) 1")
                .element("a", 3, 2)
                .emits(Timing.LATE, "a [0,10) 3")
                .watermark(14)
                .emits(Timing.ON_TIME, "a [5,15) 1")
                .element("a", 4, 8)
                .has(JobStats::lateElements, 1)
                .watermark(19)
                .emits()
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void slidingBufferKeepsTheOrderOfArrival() {
        Timeline.of(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5))).apply(values()))
                .element("a", 7, 1)
                .element("a", 2, 2)
                .element("a", 8, 3)
                .finish()
                .emits("a [-5,5) [2]", "a [0,10) [1, 2, 3]", "a [5,15) [1, 3]");
    }

    @Test
    void elementBetweenWindowsIsCounted() {
        Timeline.of(s -> s.window(SlidingEventTimeWindows.of(ms(2), ms(5), ms(-1)))
                        .aggregate(sum()))
                .element("a", 4, 1)
                .element("a", 6, 2)
                .has(JobStats::unassignedElements, 1)
                .has(JobStats::lateElements, 0)
                .finish()
                .emits("a [4,6) 1");
    }

    @Test
    void processingTimeWindowThatOpensAnewHoldsOnlyNewElements() {
        Timeline.of(s ->
                        s.window(SlidingProcessingTimeWindows.of(ms(10), ms(5))).aggregate(sum()))
                .clock(6)
                .untimed("a", 1)
                .clock(9)
                .emits(Timing.ON_TIME, "a [0,10) 1")
                .untimed("a", 2)
                .clock(14)
                .emits("a [0,10) 2", "a [5,15) 3")
                .clock(16)
                .untimed("a", 4)
                .finish()
                .emits()
                .has(JobStats::unfinishedElements, 1);
    }

    @Test
    void naturalStaggerStartsAWindowAtTheFirstElement() {
        Timeline.of(s -> s.window(TumblingProcessingTimeWindows.of(ms(10), ms(1), WindowStagger.NATURAL))
                        .aggregate(sum()))
                .clock(23)
                .untimed("a", 1)
                .clock(27)
                .emits("a [14,24) 1")
                .untimed("b", 2)
                .clock(33)
                .emits("b [24,34) 2");
    }

    @Test
    void randomStaggerIsChosenOnce() {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("times");
        List<TimeWindow> windows = new ArrayList<>();
        input.windowAll(TumblingEventTimeWindows.of(ms(50), ms(0), WindowStagger.RANDOM))
                .aggregate(Aggregates.count())
                .forEachFiring(firing -> windows.add(firing.window()));
        Job job = pipeline.start(JobOptions.defaults().withGeneralAlgorithm());
        for (long time = 0; time < 1000; time++) {
            job.push(input, time, time);
        }
        job.finish();
        assertThat(windows).hasSizeBetween(20, 21);
        assertThat(windows.stream().map(w -> Math.floorMod(w.getStart(), 50)).distinct())
                .hasSize(1);
    }

    @Test
    void touchingSessionsMerge() {
        Timeline.of(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).apply(values()))
                .element("a", 10, 1)
                .element("a", 0, 2)
                .element("a", 5, 3)
                .element("a", 16, 4)
                .finish()
                .emits("a [0,15) [2, 1, 3]", "a [16,21) [4]");
    }

    @Test
    void countWindowLeavesItsLastElementsUnfinished() {
        Timeline.of(s -> s.countWindow(2).sum(Event::value))
                .untimed("a", 1)
                .untimed("a", 2)
                .emits(Timing.EARLY, "a 3")
                .has(JobStats::liveKeys, 0)
                .untimed("a", 4)
                .untimed("b", 8)
                .finish()
                .emits()
                .has(JobStats::unfinishedElements, 2)
                .has(JobStats::results, 1);
    }

    @Test
    void countTriggerOnTimeWindowsCountsWhatExpiresUnreported() {
        Timeline.of(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(CountTrigger.of(2))
                        .aggregate(sum()))
                .element("a", 1, 1)
                .element("a", 2, 2)
                .emits(Timing.EARLY, "a [0,10) 3")
                .element("a", 3, 4)
                .watermark(9)
                .emits()
                .has(JobStats::unfinishedElements, 1)
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void timeEvictorRemovesFromTheMiddle() {
        Timeline.of(s -> s.window(GlobalWindows.create())
                        .trigger(CountTrigger.of(3))
                        .evictor(TimeEvictor.of(ms(10)))
                        .aggregate(sum()))
                .element("a", 15, 1)
                .element("a", 10, 2)
                .element("a", 20, 4)
                .emits("a 5");
    }

    @Test
    void endOfStreamFiresTheGlobalWindowOnTime() {
        Timeline.of(s -> s.window(GlobalWindows.createWithEndOfStreamTrigger()).aggregate(sum()))
                .untimed("a", 1)
                .watermark(100)
                .untimed("a", 2)
                .finish()
                .emits(Timing.ON_TIME, "a 3")
                .has(JobStats::unfinishedElements, 0);
    }

    @Test
    void shortFormsTakeAccessors() {
        List<Function<WindowedStream<Event, String, GlobalWindow>, WindowResults<?, ?, ?>>> forms = List.of(
                w -> w.sum(e -> BigDecimal.valueOf(e.value(), 1)),
                w -> w.sum(e -> Integer.MAX_VALUE),
                w -> w.min(Event::value),
                w -> w.max(e -> e.value() / 2.0),
                w -> w.minBy(e -> e.value() % 2),
                w -> w.minBy(e -> e.value() % 2, false),
                w -> w.maxBy(e -> e.value() % 2),
                w -> w.maxBy(e -> e.value() % 2, false));
        List<Object> expected =
                List.of("1.0", -4, 1, 2.0, new Event("a", 2), new Event("a", 4), new Event("a", 3), new Event("a", 1));
        for (int i = 0; i < forms.size(); i++) {
            Timeline.of(forms.get(i).compose(s -> s.countWindow(4)))
                    .untimed("a", 3)
                    .untimed("a", 2)
                    .untimed("a", 1)
                    .untimed("a", 4)
                    .emits("a " + expected.get(i));
        }
    }

    @Test
    void functionMayChangeItsBufferWithoutChangingTheWindow() {
        WindowFunction<Event, Long, String, TimeWindow> drain = (key, window, elements, out) -> {
            long count = 0;
            for (var iterator = elements.iterator(); iterator.hasNext(); count++) {
                iterator.next();
                iterator.remove();
            }
            out.collect(count);
        };
        Timeline.of(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(5))
                        .apply(drain))
                .element("a", 1, 0)
                .element("a", 2, 0)
                .watermark(9)
                .emits("a [0,10) 2")
                .element("a", 3, 0)
                .emits("a [0,10) 3");
    }
}
