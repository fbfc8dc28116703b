package io.mullion;

import static io.mullion.Timeline.ms;
import static io.mullion.Timeline.sum;
import static io.mullion.Timeline.values;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.Test;

/** The faults of Flink that docs/from-flink.md lists, each with the right answer. */
class QuirksTest {
    private static final long MAX = Long.MAX_VALUE;

    @Test
    void elementThatEqualsAMergedSessionKeepsItsContents() {
        Timeline.of(s -> s.window(EventTimeSessionWindows.withDynamicGap(Event::value))
                        .apply(values()))
                .element("a", 0, 4)
                .element("a", 4, 6)
                .element("a", 0, 10)
                .finish()
                .emits("a [0,10) [4, 6, 10]");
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
            Timeline timeline = Timeline.of(s -> s.map(e -> new long[] {e.value()})
                    .withCodec(new BoxCodec())
                    .keyBy(box -> "a")
                    .window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                    .reduce(max, unboxAndWreck));
            assertThat(timeline.plan().layout()).isEqualTo(max instanceof Combinable ? "slices" : "per-window");
            timeline.element("a", 6, 1).element("a", 12, 9).finish().emits("a [0,10) 1", "a [5,15) 9", "a [10,20) 9");
        }
    }

    @Test
    void sessionsMergeWhenTheLatenessOverflows() {
        Timeline.of(s -> s.window(EventTimeSessionWindows.withGap(ms(5)))
                        .allowedLateness(ms(MAX))
                        .aggregate(sum()))
                .watermark(3)
                .element("a", 10, 1)
                .element("a", 12, 2)
                .watermark(MAX)
                .emits("a [10,17) 3")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void punctualElementInAGapIsNotLateWhenTheLatenessOverflows() {
        Timeline.of(s -> s.window(SlidingEventTimeWindows.of(ms(2), ms(5)))
                        .allowedLateness(ms(MAX))
                        .aggregate(sum()))
                .watermark(3)
                .element("a", 13, 1)
                .has(JobStats::lateElements, 0)
                .has(JobStats::unassignedElements, 1);
    }

    @Test
    void windowBeyondTheRangeOfLongIsRefused() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            assertThat(Timeline.of(s -> s.window(assigner).aggregate(sum())).failsAt("a", MAX - 3, 1))
                    .hasMessageContaining("past the range of a 64-bit number");
        }
        assertThat(Timeline.of(s ->
                                s.window(TumblingEventTimeWindows.of(ms(10))).aggregate(sum()))
                        .failsAt("a", Long.MIN_VALUE + 3, 1))
                .hasMessageContaining("past the range");
    }

    @Test
    void windowMayEndAtTheLastLong() {
        Timeline.of(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5), ms(2)))
                        .aggregate(sum()))
                .element("a", MAX - 6, 1)
                .finish()
                .emits("a [" + (MAX - 15) + "," + (MAX - 5) + ") 1", "a [" + (MAX - 10) + "," + MAX + ") 1");
    }

    @Test
    void ticksOnTheGlobalWindowStopAtTheFinalWatermark() {
        Timeline.of(s -> s.window(GlobalWindows.create())
                        .trigger(ContinuousEventTimeTrigger.of(ms(10)))
                        .aggregate(sum()))
                .element("a", 1, 1)
                .watermark(25)
                .emits(Timing.EARLY, "a 1", "a 1")
                .element("a", 26, 2)
                .finish()
                .emits(Timing.ON_TIME, "a 3");
    }

    @Test
    void reduceOverAnEmptiedWindowEmitsNothing() {
        Timeline.of(s -> s.countWindow(0, 1).reduce((a, b) -> b))
                .untimed("a", 1)
                .emits()
                .has(JobStats::liveKeys, 0);
        Timeline.of(s -> s.countWindow(0, 1).reduce((a, b) -> b, values()))
                .untimed("a", 1)
                .emits();
        Timeline.of(s -> s.countWindow(0, 1).max(Event::value)).untimed("a", 1).emits();
        Timeline.of(s -> s.countWindow(0, 1).aggregate(sum())).untimed("a", 1).emits("a 0");
    }

    @Test
    void eventTimeWindowsRefuseAnElementWithoutATimestamp() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            assertThat(Timeline.of(s -> s.window(assigner).aggregate(sum())).failsAt("a", Long.MIN_VALUE, 1))
                    .hasMessageContaining("no timestamp")
                    .hasMessageContaining("timestamp assigner");
        }
    }

    @Test
    void watermarkOutlivesTheStateOfAKey() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            Timeline.of(s -> s.window(assigner).trigger(CountTrigger.of(2)).aggregate(sum()))
                    .element("a", 1, 1)
                    .watermark(20)
                    .has(JobStats::liveKeys, 0)
                    .element("a", 1, 2)
                    .element("a", 1, 4)
                    .finish()
                    .emits()
                    .has(JobStats::lateElements, 2);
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
        Timeline.of(s -> s.map(e -> new long[] {e.value()})
                        .withCodec(new BoxCodec())
                        .keyBy(box -> "a")
                        .window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                        .reduce(
                                resetAtFive,
                                (key, window, boxes, out) ->
                                        out.collect(boxes.iterator().next()[0])))
                .element("a", 6, 1)
                .element("a", 7, 5)
                .element("a", 12, 2)
                .finish()
                .emits("a [0,10) 5", "a [5,15) 7", "a [10,20) 2");
    }

    @Test
    void lastMillisecondHasAWindow() {
        Timeline.of(s -> s.window(TumblingEventTimeWindows.of(ms(1))).aggregate(sum()))
                .element("a", MAX - 1, 1)
                .finish()
                .emits("a [" + (MAX - 1) + "," + MAX + ") 1");
    }
}
