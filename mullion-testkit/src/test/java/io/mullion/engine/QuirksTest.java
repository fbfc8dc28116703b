package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.failsWith;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.plan;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.engine.Fixtures.values;
import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.JobStats;
import io.mullion.KeyedStream;
import io.mullion.WindowResults;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.Codec;
import io.mullion.functions.Combinable;
import io.mullion.functions.ReduceFunction;
import io.mullion.process.WindowFunction;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The faults of Flink that docs/reference/flink/differences.md lists, each with the right answer. */
class QuirksTest {
    private static final long MAX = Long.MAX_VALUE;

    @Test
    void elementThatEqualsAMergedSessionKeepsItsContents() {
        timeline(s -> s.window(EventTimeSessionWindows.withDynamicGap(Event::value))
                        .apply(values()))
                .element(new Event("a", 4), 0)
                .element(new Event("a", 6), 4)
                .element(new Event("a", 10), 0)
                .finish()
                .emits("a", window(0, 10), List.of(4L, 6L, 10L))
                .verify();
    }

    private static final class BoxCodec implements Codec<long[]> {
        @Override
        public void write(long[] box, DataOutput out) throws IOException {
            out.writeLong(box[0]);
        }

        @Override
        public long[] read(DataInput in) throws IOException {
            return new long[] {in.readLong()};
        }
    }

    private static class MaxInPlace implements ReduceFunction<long[]> {
        @Override
        public long[] reduce(long[] a, long[] b) {
            a[0] = Math.max(a[0], b[0]);
            return a;
        }
    }

    private static final class CombinableMaxInPlace extends MaxInPlace implements Combinable {}

    @Test
    void reduceMayChangeItsFirstArgumentWhereThereIsACodec() {
        WindowFunction<long[], Long, String, TimeWindow> unboxAndWreck = (key, window, boxes, out) -> {
            out.collect(boxes.iterator().next()[0]);
            boxes.iterator().next()[0] = 99;
        };
        for (MaxInPlace max : List.of(new MaxInPlace(), new CombinableMaxInPlace())) {
            Function<KeyedStream<Event, String>, WindowResults<Long, String, ?>> definition =
                    s -> s.map(e -> new long[] {e.value()})
                            .withCodec(new BoxCodec())
                            .keyBy(box -> "a")
                            .window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                            .reduce(max, unboxAndWreck);
            assertThat(plan(definition).layout()).isEqualTo(max instanceof Combinable ? "slices" : "per-window");
            timeline(definition)
                    .element(new Event("a", 1), 6)
                    .element(new Event("a", 9), 12)
                    .finish()
                    .emits("a", window(0, 10), 1L)
                    .emits("a", window(5, 15), 9L)
                    .emits("a", window(10, 20), 9L)
                    .verify();
        }
    }

    @Test
    void sessionsMergeWhenTheLatenessOverflows() {
        timeline(s -> s.window(EventTimeSessionWindows.withGap(ms(5)))
                        .allowedLateness(ms(MAX))
                        .aggregate(sum()))
                .watermark(3)
                .element(new Event("a", 1), 10)
                .element(new Event("a", 2), 12)
                .watermark(MAX)
                .emits("a", window(10, 17), 3L)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void punctualElementInAGapIsNotLateWhenTheLatenessOverflows() {
        timeline(s -> s.window(SlidingEventTimeWindows.of(ms(2), ms(5)))
                        .allowedLateness(ms(MAX))
                        .aggregate(sum()))
                .watermark(3)
                .element(new Event("a", 1), 13)
                .has(JobStats::lateElements, 0)
                .has(JobStats::unassignedElements, 1)
                .verify();
    }

    @Test
    void windowBeyondTheRangeOfLongIsRefused() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            failsWith(
                    timeline(s -> s.window(assigner).aggregate(sum())).element(new Event("a", 1), MAX - 3),
                    "past the range of a 64-bit number");
        }
        failsWith(
                timeline(s -> s.window(TumblingEventTimeWindows.of(ms(10))).aggregate(sum()))
                        .element(new Event("a", 1), Long.MIN_VALUE + 3),
                "past the range");
    }

    @Test
    void windowMayEndAtTheLastLong() {
        timeline(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5), ms(2))).aggregate(sum()))
                .element(new Event("a", 1), MAX - 6)
                .finish()
                .emits("a", window(MAX - 15, MAX - 5), 1L)
                .emits("a", window(MAX - 10, MAX), 1L)
                .verify();
    }

    @Test
    void ticksOnTheGlobalWindowStopAtTheFinalWatermark() {
        timeline(s -> s.window(GlobalWindows.create())
                        .trigger(ContinuousEventTimeTrigger.of(ms(10)))
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .watermark(25)
                .emits("a", GLOBAL, 1L, Timing.EARLY)
                .emits("a", GLOBAL, 1L, Timing.EARLY)
                .element(new Event("a", 2), 26)
                .finish()
                .emits("a", GLOBAL, 3L, Timing.ON_TIME)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void reduceOverAnEmptiedWindowEmitsNothing() {
        timeline(s -> s.countWindow(0, 1).reduce((a, b) -> b))
                .element(new Event("a", 1))
                .has(JobStats::liveKeys, 0)
                .verify();
        timeline(s -> s.countWindow(0, 1).reduce((a, b) -> b, values()))
                .element(new Event("a", 1))
                .verify();
        timeline(s -> s.countWindow(0, 1).max(Event::value))
                .element(new Event("a", 1))
                .verify();
        timeline(s -> s.countWindow(0, 1).aggregate(sum()))
                .element(new Event("a", 1))
                .emits("a", GLOBAL, 0L)
                .verify();
    }

    @Test
    void eventTimeWindowsRefuseAnElementWithoutATimestamp() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            failsWith(
                    timeline(s -> s.window(assigner).aggregate(sum())).element(new Event("a", 1), Long.MIN_VALUE),
                    "no timestamp",
                    "timestamp assigner");
        }
    }

    @Test
    void watermarkOutlivesTheStateOfAKey() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            timeline(s -> s.window(assigner).trigger(CountTrigger.of(2)).aggregate(sum()))
                    .element(new Event("a", 1), 1)
                    .watermark(20)
                    .has(JobStats::liveKeys, 0)
                    .element(new Event("a", 2), 1)
                    .isLate()
                    .element(new Event("a", 4), 1)
                    .isLate()
                    .finish()
                    .has(JobStats::lateElements, 2)
                    .verify();
        }
    }

    private static List<WindowAssigner<Object, TimeWindow>> eventTimeAssigners() {
        return List.of(
                TumblingEventTimeWindows.of(ms(10)),
                SlidingEventTimeWindows.of(ms(10), ms(5)),
                EventTimeSessionWindows.withGap(ms(5)));
    }

    @Test
    void reduceMayReturnItsSecondArgumentAndLaterChangeIt() {
        ReduceFunction<long[]> resetAtFive = (a, b) -> {
            a[0] += b[0];
            return b[0] == 5 ? b : a;
        };
        timeline(s -> s.map(e -> new long[] {e.value()})
                        .withCodec(new BoxCodec())
                        .keyBy(box -> "a")
                        .window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                        .<Long>reduce(
                                resetAtFive,
                                (key, window, boxes, out) ->
                                        out.collect(boxes.iterator().next()[0])))
                .element(new Event("a", 1), 6)
                .element(new Event("a", 5), 7)
                .element(new Event("a", 2), 12)
                .finish()
                .emits("a", window(0, 10), 5L)
                .emits("a", window(5, 15), 7L)
                .emits("a", window(10, 20), 2L)
                .verify();
    }

    @Test
    void lastMillisecondHasAWindow() {
        timeline(s -> s.window(TumblingEventTimeWindows.of(ms(1))).aggregate(sum()))
                .element(new Event("a", 1), MAX - 1)
                .finish()
                .emits("a", window(MAX - 1, MAX), 1L)
                .verify();
    }
}
