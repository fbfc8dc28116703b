package io.mullion.testkit;

import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.JobStats;
import io.mullion.NoKey;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.functions.Collector;
import io.mullion.functions.Combinable;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.CheckpointException;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;

/** Each check of a timeline can fail, and says why. */
class TimelineTest {
    private static final TumblingEventTimeWindows TENS = TumblingEventTimeWindows.of(Duration.ofMillis(10));
    private static final OutputTag<Long> LATE = new OutputTag<>("late");

    /** The key of a number is its last digit. */
    private static <R> Timeline<Long, Long, R> tens(
            Function<WindowedStream<Long, Long, TimeWindow>, WindowResults<R, Long, ?>> rest) {
        return Timeline.of((DataStream<Long> numbers) ->
                rest.apply(numbers.keyBy(n -> n % 10).window(TENS)));
    }

    private static Timeline<Long, Long, Long> sums() {
        return tens(windows -> windows.sideOutputLateData(LATE).sum(n -> n));
    }

    private static AbstractThrowableAssert<?, ?> failureOf(Timeline<?, ?, ?> timeline) {
        return assertThatThrownBy(timeline::verify).isExactlyInstanceOf(AssertionError.class);
    }

    @Test
    void explainsKeysThatLookAlikeAndEscapesControlCharacters() {
        failureOf(Timeline.of((DataStream<String> texts) ->
                                texts.keyBy(text -> (Object) 1L).window(TENS).aggregate(Aggregates.count()))
                        .element("a\u001b[2J", 1)
                        .finish()
                        .emits(1, 1L))
                .hasMessageContainingAll(
                        "a\\u001b[2J at 1", "one is a java.lang.Integer and the other a java.lang.Long");
    }

    @Test
    void printsTheWholeTimelineWithExpectedBesideActual() {
        failureOf(sums().element(1L, 1)
                        .element(2L, 2)
                        .watermark(9)
                        .emits(1L, window(0, 10), 1L)
                        .emits(2L, window(0, 10), 3L)
                        .emits(3L, 3L)
                        .element(11L, 3)
                        .element(4L, 12)
                        .finish())
                .hasMessage("""
                        The timeline fails at step 3, on the general algorithm.

                          step            | expected    | actual
                          1. 1 at 1       |             |
                          2. 2 at 2       |             |
                          3. watermark 9  | 1 [0, 10) 1 | 1 [0, 10) 1 ON_TIME
                        >                 | 2 [0, 10) 3 | 2 [0, 10) 2 ON_TIME
                        >                 | 3 3         | -
                        > 4. 11 at 3      | -           | late
                          5. 4 at 12      |             |
                        > 6. end of input | -           | 4 [10, 20) 4 ON_TIME""");
    }

    @Test
    void windowTimingAndLatenessEachCount() {
        sums().element(1L, 1)
                .finish()
                .emits(1L, window(0, 10), 1L, Timing.ON_TIME)
                .verify();
        failureOf(sums().element(1L, 1).finish().emits(1L, window(0, 11), 1L)).hasMessageContaining("at step 2");
        failureOf(sums().element(1L, 1).finish().emits(1L, window(0, 10), 1L, Timing.LATE))
                .hasMessageContaining("1 [0, 10) 1 LATE | 1 [0, 10) 1 ON_TIME");
        failureOf(sums().element(1L, 1).isLate().finish().emits(1L, 1L)).hasMessageContaining("| late     | -");
    }

    @Test
    void orderCountsWithinAKeyOnly() {
        sums().element(1L, 1)
                .element(2L, 1)
                .finish()
                .emits(2L, 2L)
                .emits(1L, 1L)
                .verify();
        failureOf(sums().element(1L, 1).element(11L, 11).finish().emits(1L, 11L).emits(1L, 1L));
    }

    @Test
    void aTagThatIsNamedOnceIsWatchedThroughout() {
        sums().watermark(9).element(5L, 1).isLate().outputs(LATE, 5L).verify();
        failureOf(sums().watermark(9).element(5L, 1).isLate().outputs(LATE, 6L))
                .hasMessageContaining("to \"late\": 6 | to \"late\": 5");
        failureOf(sums().watermark(9).outputs(LATE).element(5L, 1).isLate())
                .hasMessageContainingAll("at step 2", "to \"late\": 5");
    }

    @Test
    void countsAreChecked() {
        failureOf(sums().element(1L, 1).has(JobStats::liveKeys, 2))
                .hasMessageContainingAll("a count of 2 | a count of 1", "liveKeys=1");
    }

    @Test
    void aFloodOfResultsIsCutShort() {
        failureOf(tens(windows -> windows.fillEmptyWindows().aggregate(Aggregates.count()))
                        .element(1L, 1)
                        .watermark(9_999))
                .hasMessageContaining("and 980 more");
    }

    private static Timeline<Long, Long, Long> inverses() {
        return tens(windows -> windows.sum(n -> 1 / n));
    }

    @Test
    void exceptionsAreExpectedOrFail() {
        failureOf(inverses().element(0L, 1).finish())
                .hasMessageContainingAll("an exception", "not reached", "/ by zero")
                .hasRootCauseInstanceOf(ArithmeticException.class);
        inverses().element(0L, 1).fails(e -> assertThat(e.key()).isEqualTo(0L)).verify();
        failureOf(inverses().element(0L, 1).fails(e -> assertThat(e.key()).isEqualTo(7L)))
                .hasMessageContaining("a failure | another failure");
        failureOf(inverses().element(1L, 1).fails(e -> {})).hasMessageContaining("a failure | -");
    }

    private static final class Box {
        long value;

        Box(long value) {
            this.value = value;
        }
    }

    private static <R> Timeline<Long, Long, R> giving(R result) {
        return TimelineTest.<R>tens(windows -> windows.apply((key, window, in, out) -> out.collect(result)))
                .element(1L, 1)
                .finish();
    }

    private record Means(List<double[]> values) {}

    @Test
    void valuesCanBeComparedInOtherWays() {
        failureOf(giving(new Box(1)).emits(1L, new Box(1))).hasMessageContainingAll("Box[value=1]", "not equal");
        failureOf(TimelineTest.<Object>giving(1L).emits(1L, 1)).hasMessageContaining("one is a java.lang.Integer");
        giving(new Box(1))
                .emits(1L, new Box(1))
                .comparingBy((a, b) -> a.value == b.value)
                .verify();
        failureOf(giving(new Box(1)).emits(1L, new Box(2)).comparingBy((a, b) -> a.value == b.value));

        Means rounded = new Means(List.of(new double[] {0.1 + 0.2}));
        failureOf(giving(rounded).emits(1L, new Means(List.of(new double[] {0.3}))));
        giving(rounded)
                .emits(1L, new Means(List.of(new double[] {0.3})))
                .within(1e-9)
                .verify();
        failureOf(giving(rounded)
                .emits(1L, new Means(List.of(new double[] {0.31})))
                .within(1e-9));
        failureOf(giving(Double.POSITIVE_INFINITY).emits(1L, 1.0).within(0.5));
    }

    @Test
    void aValueIsJudgedAsItWasEmitted() {
        TimelineTest.<List<Long>>tens(windows -> windows.apply((key, window, in, out) -> {
                    List<Long> reused = new ArrayList<>(List.of(key));
                    out.collect(reused);
                    reused.clear();
                }))
                .element(1L, 1)
                .finish()
                .emits(1L, List.of(1L))
                .verify();
    }

    private abstract static class OnElements extends Trigger<Object, Window> {
        @Override
        public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, Window window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public boolean canMerge() {
            return true;
        }

        @Override
        public void onMerge(Window window, OnMergeContext ctx) {}

        @Override
        public void clear(Window window, TriggerContext ctx) {}
    }

    private static final class CountsInAField extends OnElements {
        private int count;

        @Override
        public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx) {
            return ++count == 2 ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }
    }

    @Test
    void stateInAFieldIsLostAtARestore() {
        var timeline = tens(windows -> windows.trigger(new CountsInAField()).sum(n -> n))
                .element(1L, 1)
                .element(11L, 2)
                .emits(1L, 12L)
                .finish();
        failureOf(timeline)
                .hasMessageContainingAll("at step 2", "with a restore after each step", "a field of a trigger");
        timeline.withoutRestores().verify();
    }

    private interface Shape {}

    private record Circle(int radius) implements Shape {}

    @Test
    void aClassThatCannotBeStoredIsNamedWithItsCure() {
        var timeline = Timeline.of(
                        (DataStream<Shape> shapes) -> shapes.windowAll(TENS).reduce((a, b) -> b))
                .element(new Circle(1), 1)
                .finish()
                .emits(NoKey.NONE, new Circle(1));
        failureOf(timeline)
                .hasMessageContainingAll("no restore", "Circle cannot be stored", "withPipeline()", "withoutRestores()")
                .hasCauseInstanceOf(CheckpointException.class);
        timeline.withPipeline(pipeline -> pipeline.registerType(Circle.class)).verify();
    }

    private static final class Difference implements ReduceFunction<Long>, Combinable {
        @Override
        public Long reduce(Long a, Long b) {
            return a - b;
        }
    }

    @Test
    void aFalsePromiseFailsOnThePlannersAlgorithm() {
        failureOf(Timeline.of((DataStream<Long> numbers) -> numbers.withCodec(SampleCodecs.byText(Long::valueOf))
                                .windowAll(SlidingEventTimeWindows.of(Duration.ofMillis(10), Duration.ofMillis(5)))
                                .reduce(new Difference()))
                        .element(5L, 6)
                        .element(3L, 1)
                        .finish()
                        .emits(NoKey.NONE, 3L)
                        .emits(NoKey.NONE, 2L)
                        .emits(NoKey.NONE, 5L))
                .hasMessageContainingAll("the planner's choice (aligned, slices)", "CombinableCheck");
    }

    @Test
    void aChangedElementIsBlamed() {
        failureOf(Timeline.of((DataStream<long[]> boxes) -> boxes.windowAll(TENS)
                                .reduce((a, b) -> {
                                    a[0] += b[0];
                                    return a;
                                }))
                        .element(new long[] {1}, 1)
                        .element(new long[] {2}, 2)
                        .finish()
                        .emits(NoKey.NONE, new long[] {3}))
                .hasMessageContaining("An earlier run changed the element [1] at 1");
    }

    private static final ValueStateDescriptor<Long> SEEN = new ValueStateDescriptor<>("seen", Long.class);

    private static final class Forgetful extends OnElements {
        @Override
        public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx)
                throws Exception {
            ctx.getPartitionedState(SEEN).update(timestamp);
            ctx.registerEventTimeTimer(timestamp + 100);
            ctx.registerProcessingTimeTimer(50);
            return TriggerResult.CONTINUE;
        }
    }

    @Test
    void whatClearForgetsIsNamedEvenIfTheSameStepPassesTheTimer() {
        String timers = "an event-time timer at 101, a processing-time timer at 50";
        for (var assigner : List.<WindowAssigner<Object, TimeWindow>>of(
                TENS, EventTimeSessionWindows.withGap(Duration.ofMillis(9)))) {
            var timeline = Timeline.of((DataStream<Long> numbers) -> numbers.keyBy(n -> "a")
                            .window(assigner)
                            .trigger(new Forgetful())
                            .expireAfter(Duration.ofDays(1))
                            .sum(n -> n))
                    .element(1L, 1)
                    .finish()
                    .mayLeaveWindowsOpen();
            failureOf(timeline).hasMessageContainingAll("at step 2", "10) leaves state \"seen\", " + timers, "clear()");
            failureOf(timeline.mayKeepState("seen")).hasMessageContaining("10) leaves " + timers);
        }
    }

    private static final class Remembering extends ProcessWindowFunction<Long, Long, Long, TimeWindow> {
        private final boolean global;

        Remembering(boolean global) {
            this.global = global;
        }

        @Override
        public void process(Long key, Context context, Iterable<Long> numbers, Collector<Long> out) throws Exception {
            (global ? context.globalState() : context.windowState())
                    .getState(SEEN)
                    .update(key);
        }
    }

    @Test
    void stateOfFunctionsIsNamed() {
        failureOf(tens(windows -> windows.process(new Remembering(false)))
                        .element(1L, 1)
                        .finish())
                .hasMessageContaining("1 [0, 10) leaves state \"seen\"");
        var global = tens(windows -> windows.process(new Remembering(true)))
                .element(1L, 1)
                .finish();
        failureOf(global.mayLeaveWindowsOpen().mayKeepState("another"))
                .hasMessageContainingAll("after its last step", "1 keeps the global state \"seen\"", "mayKeepState");
        global.mayKeepState("seen").verify();
    }

    @Test
    void openWindowsMustBeDeclared() {
        var counts = Timeline.of((DataStream<Long> numbers) ->
                        numbers.keyBy(n -> "a").countWindow(2).sum(n -> n))
                .element(1L)
                .finish();
        failureOf(counts)
                .hasMessageContainingAll(
                        "a [global] is still open, with state \"CountTrigger.count\"", "mayLeaveWindowsOpen()");
        counts.mayLeaveWindowsOpen().verify();
        failureOf(sums().element(1L, 1)).hasMessageContaining("1 [0, 10) is still open");
    }

    @Test
    void batchesAreAuditedToo() {
        Supplier<Timeline<Long, Long, Long>> batches =
                () -> Timeline.of((DataStream<Long> numbers) -> numbers.keyBy(n -> n)
                        .window(BatchWindows.of(2, Duration.ofMillis(10)))
                        .process(new Remembering(false)));
        failureOf(batches.get().element(1L, 0)).hasMessageContaining("1's batch is still open");
        failureOf(batches.get().element(1L, 0).finish()).hasMessageContaining("1 [0, 10) leaves state \"seen\"");
    }

    @Test
    void timersOfMergedSessionsAreNoLeftovers() {
        Timeline.of((DataStream<Long> numbers) -> numbers.keyBy(n -> "a")
                        .window(EventTimeSessionWindows.withGap(Duration.ofMillis(5)))
                        .trigger(ContinuousProcessingTimeTrigger.of(Duration.ofMillis(3)))
                        .sum(n -> n))
                .element(1L, 1)
                .element(2L, 2)
                .finish()
                .verify();
    }

    @Test
    void scriptsThatMakeNoSenseAreRefused() {
        assertThatIllegalStateException().isThrownBy(sums()::verify).withMessageContaining("no step");
        assertThatIllegalStateException().isThrownBy(sums()::isLate).withMessageContaining("after its cause");
        assertThatIllegalStateException()
                .isThrownBy(() -> sums().finish().clock(1))
                .withMessageContaining("has ended");
        assertThatIllegalArgumentException().isThrownBy(() -> sums().within(Double.NaN));
    }
}
