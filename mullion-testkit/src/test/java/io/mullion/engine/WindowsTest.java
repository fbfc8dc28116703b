package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.engine.Fixtures.values;
import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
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
        timeline(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                        .allowedLateness(ms(5))
                        .aggregate(sum()))
                .element(new Event("a", 1), 7)
                .watermark(9)
                .emits("a", window(0, 10), 1L, Timing.ON_TIME)
                .element(new Event("a", 2), 3)
                .emits("a", window(0, 10), 3L, Timing.LATE)
                .watermark(14)
                .emits("a", window(5, 15), 1L, Timing.ON_TIME)
                .element(new Event("a", 8), 4)
                .isLate()
                .has(JobStats::lateElements, 1)
                .watermark(19)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void slidingBufferKeepsTheOrderOfArrival() {
        timeline(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5))).apply(values()))
                .element(new Event("a", 1), 7)
                .element(new Event("a", 2), 2)
                .element(new Event("a", 3), 8)
                .finish()
                .emits("a", window(-5, 5), List.of(2L))
                .emits("a", window(0, 10), List.of(1L, 2L, 3L))
                .emits("a", window(5, 15), List.of(1L, 3L))
                .verify();
    }

    @Test
    void elementBetweenWindowsIsCounted() {
        timeline(s -> s.window(SlidingEventTimeWindows.of(ms(2), ms(5), ms(-1))).aggregate(sum()))
                .element(new Event("a", 1), 4)
                .element(new Event("a", 2), 6)
                .has(JobStats::unassignedElements, 1)
                .has(JobStats::lateElements, 0)
                .finish()
                .emits("a", window(4, 6), 1L)
                .verify();
    }

    @Test
    void processingTimeWindowThatOpensAnewHoldsOnlyNewElements() {
        timeline(s -> s.window(SlidingProcessingTimeWindows.of(ms(10), ms(5))).aggregate(sum()))
                .clock(6)
                .element(new Event("a", 1))
                .clock(9)
                .emits("a", window(0, 10), 1L, Timing.ON_TIME)
                .element(new Event("a", 2))
                .clock(14)
                .emits("a", window(0, 10), 2L)
                .emits("a", window(5, 15), 3L)
                .clock(16)
                .element(new Event("a", 4))
                .finish()
                .has(JobStats::unfinishedElements, 1)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void naturalStaggerStartsAWindowAtTheFirstElement() {
        timeline(s -> s.window(TumblingProcessingTimeWindows.of(ms(10), ms(1), WindowStagger.NATURAL))
                        .aggregate(sum()))
                .clock(23)
                .element(new Event("a", 1))
                .clock(27)
                .emits("a", window(14, 24), 1L)
                .element(new Event("b", 2))
                .clock(33)
                .emits("b", window(24, 34), 2L)
                .verify();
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
        timeline(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).apply(values()))
                .element(new Event("a", 1), 10)
                .element(new Event("a", 2), 0)
                .element(new Event("a", 3), 5)
                .element(new Event("a", 4), 16)
                .finish()
                .emits("a", window(0, 15), List.of(2L, 1L, 3L))
                .emits("a", window(16, 21), List.of(4L))
                .verify();
    }

    @Test
    void countWindowLeavesItsLastElementsUnfinished() {
        timeline(s -> s.countWindow(2).sum(Event::value))
                .element(new Event("a", 1))
                .element(new Event("a", 2))
                .emits("a", GLOBAL, 3L, Timing.EARLY)
                .has(JobStats::liveKeys, 0)
                .element(new Event("a", 4))
                .element(new Event("b", 8))
                .finish()
                .has(JobStats::unfinishedElements, 2)
                .has(JobStats::results, 1)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void countTriggerOnTimeWindowsCountsWhatExpiresUnreported() {
        timeline(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(CountTrigger.of(2))
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .element(new Event("a", 2), 2)
                .emits("a", window(0, 10), 3L, Timing.EARLY)
                .element(new Event("a", 4), 3)
                .watermark(9)
                .has(JobStats::unfinishedElements, 1)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void timeEvictorRemovesFromTheMiddle() {
        timeline(s -> s.window(GlobalWindows.create())
                        .trigger(CountTrigger.of(3))
                        .evictor(TimeEvictor.of(ms(10)))
                        .aggregate(sum()))
                .element(new Event("a", 1), 15)
                .element(new Event("a", 2), 10)
                .element(new Event("a", 4), 20)
                .emits("a", GLOBAL, 5L)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void endOfStreamFiresTheGlobalWindowOnTime() {
        timeline(s -> s.window(GlobalWindows.createWithEndOfStreamTrigger()).aggregate(sum()))
                .element(new Event("a", 1))
                .watermark(100)
                .element(new Event("a", 2))
                .finish()
                .emits("a", GLOBAL, 3L, Timing.ON_TIME)
                .has(JobStats::unfinishedElements, 0)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @SuppressWarnings("unchecked") // Results are only read.
    private static WindowResults<Object, String, ?> anyResults(WindowResults<?, ?, ?> results) {
        return (WindowResults<Object, String, ?>) results;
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
        List<Object> expected = List.of(
                new BigDecimal("1.0"),
                -4,
                1L,
                2.0,
                new Event("a", 2),
                new Event("a", 4),
                new Event("a", 3),
                new Event("a", 1));
        for (int i = 0; i < forms.size(); i++) {
            var form = forms.get(i);
            timeline(s -> anyResults(form.apply(s.countWindow(4))))
                    .element(new Event("a", 3))
                    .element(new Event("a", 2))
                    .element(new Event("a", 1))
                    .element(new Event("a", 4))
                    .emits("a", GLOBAL, expected.get(i))
                    .verify();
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
        timeline(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(5))
                        .apply(drain))
                .element(new Event("a", 0), 1)
                .element(new Event("a", 0), 2)
                .watermark(9)
                .emits("a", window(0, 10), 2L)
                .element(new Event("a", 0), 3)
                .emits("a", window(0, 10), 3L)
                .mayLeaveWindowsOpen()
                .verify();
    }
}
