package io.mullion.engine;

import static io.mullion.engine.Fixtures.failsAlike;
import static io.mullion.engine.Fixtures.failsWith;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowGrid;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.ReduceFunction;
import io.mullion.process.AbstractRichFunction;
import io.mullion.time.Time;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.PurgingTrigger;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    private final KeyedStream<Event, String> keyed =
            Pipeline.create().<Event>input("events").keyBy(Event::key);

    private static void refused(ThrowingCallable mistake, String... words) {
        assertThatThrownBy(mistake).isInstanceOf(IllegalArgumentException.class).hasMessageContainingAll(words);
    }

    @Test
    void assigners() {
        refused(() -> TumblingEventTimeWindows.of(ms(0)), "size is 0ms", "at least 1ms");
        refused(() -> TumblingEventTimeWindows.of(Duration.ofNanos(999_999)), "size is 0ms");
        refused(() -> TumblingProcessingTimeWindows.of(Time.hours(1), Time.minutes(-90)), "-90m", "1h", "offset -30m");
        refused(() -> SlidingEventTimeWindows.of(ms(10), ms(5), ms(5)), "slide is only 5ms");
        refused(() -> SlidingEventTimeWindows.of(ms(10), ms(0)), "slide is 0ms");
        refused(() -> SlidingProcessingTimeWindows.of(ms(-1), ms(5)), "size is -1ms");
        refused(() -> SlidingEventTimeWindows.of(ms(10_000_001), ms(1)), "10000001 windows", "longer slide");
        refused(() -> EventTimeSessionWindows.withGap(ms(0)), "gap is 0ms");
        refused(() -> ProcessingTimeSessionWindows.withGap(Duration.ofDays(Long.MAX_VALUE / 86_400)), "64 bits");
        assertThat(SlidingEventTimeWindows.of(ms(10_000_000), ms(1)).getSize()).isEqualTo(10_000_000);
    }

    @Test
    void triggersEvictorsAndLateness() {
        refused(() -> CountTrigger.of(0), "count is 0", "at least 1");
        refused(() -> keyed.countWindow(5, -1), "count is -1");
        refused(() -> ContinuousEventTimeTrigger.of(ms(0)), "interval is 0ms");
        refused(() -> ContinuousProcessingTimeTrigger.of(ms(-1)), "interval is -1ms");
        refused(() -> ProcessingTimeoutTrigger.of(CountTrigger.of(1), ms(0)), "timeout is 0ms");
        refused(() -> CountEvictor.of(-1), "zero or more");
        refused(() -> TimeEvictor.of(ms(-1)), "zero or more");
        refused(() -> keyed.countWindow(1).allowedLateness(ms(-1)), "lateness is -1ms");
        assertThat(CountEvictor.of(0).getMaxCount()).isZero();
        assertThat(TimeEvictor.of(ms(0)).getWindowSize()).isZero();
    }

    @Test
    void triggerThatCannotMergeOnSessions() {
        var sessions = keyed.window(EventTimeSessionWindows.withGap(ms(5)));
        assertThatThrownBy(() -> sessions.trigger(PurgingTrigger.of(DeltaTrigger.of(1, (a, b) -> 0))))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("EventTimeSessionWindows(5ms)", "DeltaTrigger", "onMerge");
    }

    private static final class RichReduce extends AbstractRichFunction implements ReduceFunction<Event> {
        @Override
        public Event reduce(Event a, Event b) {
            return a;
        }
    }

    @Test
    void richReduceFunction() {
        assertThatThrownBy(() -> keyed.countWindow(2).reduce(new RichReduce()))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("cannot be a rich function");
    }

    @Test
    void dynamicGapThatIsNotPositive() {
        failsAlike(
                timeline(s -> s.window(EventTimeSessionWindows.withDynamicGap(Event::value))
                                .aggregate(sum()))
                        .element(new Event("a", 0), 1),
                failure -> assertThat(failure)
                        .hasCauseInstanceOf(IllegalArgumentException.class)
                        .hasMessageContainingAll("key a", "gap is 0ms"));
    }

    @Test
    void keysThatCannotBeKeys() {
        failsWith(timeline(s -> s.countWindow(2).aggregate(sum())).element(new Event(null, 0), 1), "key is null");
        byte[] array = {1};
        failsWith(
                timeline(s -> s.keyBy(e -> array).countWindow(2).aggregate(sum()))
                        .element(new Event("a", 0), 1),
                "key is an array");
    }

    @Test
    void inputsOfOtherJobs() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input("events");
        Job job = pipeline.start();
        refused(() -> pipeline.input("events"), "already an input");
        refused(() -> job.push(pipeline.input("later"), "x"), "no part of this job");
        refused(() -> job.push(Pipeline.create().input("events"), "x"), "no part of this job");
        refused(() -> input.union(keyed), "different pipelines");
    }

    @Test
    void nullsThatWouldLoseElements() {
        failsWith(
                timeline(s -> s.countWindow(3).reduce((a, b) -> null))
                        .element(new Event("a", 1))
                        .element(new Event("a", 2), 1),
                "reduce function returned null");
        failsWith(
                timeline(s -> s.countWindow(3).aggregate(Aggregates.first(e -> null)))
                        .element(new Event("a", 2), 1),
                "accessor returned null");
    }

    @Test
    void gridThatDeniesOverlapping() {
        var assigner = new AlignedWindowAssigner() {
            @Override
            public WindowGrid getGrid(WindowAssignerContext context) {
                return SlidingEventTimeWindows.of(ms(10), ms(5)).getGrid(context);
            }

            @Override
            public boolean isOverlapping() {
                return false;
            }

            @Override
            public boolean isEventTime() {
                return true;
            }
        };
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("numbers");
        input.windowAll(assigner).sum(n -> n);
        assertThatThrownBy(() -> pipeline.start().push(input, 1L, 1)).hasMessageContaining("isOverlapping");
    }
}
