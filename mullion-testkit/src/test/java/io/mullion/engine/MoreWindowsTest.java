package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.plan;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.engine.Fixtures.values;
import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.JobStats;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.testkit.Timeline;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The windows and triggers that Flink lacks. */
class MoreWindowsTest {
    @Test
    void cumulativeWindowsGiveThePeriodSoFar() {
        Function<KeyedStream<Event, String>, WindowResults<Long, String, ?>> definition =
                keyed -> keyed.window(CumulativeWindows.of(ms(10), ms(4))).aggregate(sum());
        timeline(definition)
                .element(new Event("a", 1), 1)
                .element(new Event("a", 2), 9)
                .element(new Event("a", 4), 15)
                .finish()
                .emits("a", window(0, 4), 1L)
                .emits("a", window(0, 8), 1L)
                .emits("a", window(0, 10), 3L)
                .emits("a", window(10, 18), 4L)
                .emits("a", window(10, 20), 4L)
                .verify();
        assertThat(plan(definition).layout()).isEqualTo("slices");
    }

    @Test
    void earlyFiringsAreSkippedWhenNothingChangedButTheFinalOneIsNot() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(20)))
                        .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(5)))
                        .allowedLateness(ms(5))
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .watermark(4)
                .emits("a", window(0, 20), 1L, Timing.EARLY)
                .watermark(9)
                .element(new Event("a", 2), 11)
                .watermark(14)
                .emits("a", window(0, 20), 3L, Timing.EARLY)
                .watermark(19)
                .emits("a", window(0, 20), 3L, Timing.ON_TIME)
                .element(new Event("a", 4), 3)
                .emits("a", window(0, 20), 7L, Timing.LATE)
                .watermark(24)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aTickOfTheClockLeavesNothingBehind() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(20)))
                        .trigger(WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ms(1000)))
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .watermark(19)
                .emits("a", window(0, 20), 1L)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void allOfWaitsForTheNewEndOfASessionThatHasGrown() {
        timeline(keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)))
                        .trigger(CompositeTrigger.allOf(EventTimeTrigger.create(), CountTrigger.of(2)))
                        .allowedLateness(ms(10))
                        .aggregate(sum()))
                .element(new Event("a", 1), 0)
                .watermark(4)
                .element(new Event("a", 2), 5)
                .element(new Event("a", 4), 6)
                .watermark(10)
                .emits("a", window(0, 11), 7L, Timing.ON_TIME)
                .watermark(20)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aPurgeWaitsWithItsFiring() {
        timeline(keyed -> keyed.window(GlobalWindows.create())
                        .trigger(CompositeTrigger.allOf(PurgingTrigger.of(CountTrigger.of(2)), CountTrigger.of(3)))
                        .aggregate(sum()))
                .element(new Event("a", 1))
                .element(new Event("a", 2))
                .element(new Event("a", 4))
                .emits("a", GLOBAL, 7L)
                .element(new Event("a", 8))
                .element(new Event("a", 16))
                .element(new Event("a", 32))
                .emits("a", GLOBAL, 56L)
                .verify();
    }

    @Test
    void combinedTriggersNestAndSeeOnlyTheirOwnTimers() {
        timeline(keyed -> keyed.window(TumblingProcessingTimeWindows.of(ms(10)))
                        .trigger(CompositeTrigger.allOf(
                                ProcessingTimeTrigger.create(),
                                CompositeTrigger.anyOf(ContinuousProcessingTimeTrigger.of(ms(3)), CountTrigger.of(9))))
                        .aggregate(sum()))
                .element(new Event("a", 1))
                .clock(8)
                .clock(9)
                .emits("a", window(0, 10), 1L)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void anElementPastTheTimeoutClosesTheBatchBeforeItIsAdded() {
        timeline(keyed -> keyed.window(BatchWindows.of(3, ms(5))).apply(values()))
                .element(new Event("a", 0), 0)
                .element(new Event("a", 1), 1)
                .element(new Event("a", 2), 2)
                .emits("a", window(0, 5), List.of(0L, 1L, 2L))
                .element(new Event("a", 3), 3)
                .element(new Event("a", 20), 20)
                .emits("a", window(3, 8), List.of(3L))
                .watermark(24)
                .emits("a", window(20, 25), List.of(20L))
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aSessionEndsAtItsMaximumLength() {
        cappedSessions()
                .element(new Event("a", 0), 0)
                .element(new Event("a", 4), 4)
                .element(new Event("a", 8), 8)
                .element(new Event("a", 12), 12)
                .finish()
                .emits("a", window(0, 10), List.of(0L, 4L, 8L))
                .emits("a", window(12, 17), List.of(12L))
                .verify();
    }

    @Test
    void anElementOutOfOrderDoesNotMakeALaterSessionTooLong() {
        cappedSessions()
                .element(new Event("a", 4), 4)
                .element(new Event("a", 8), 8)
                .element(new Event("a", 12), 12)
                .element(new Event("a", 0), 0)
                .finish()
                .emits("a", window(0, 4), List.of(0L))
                .emits("a", window(4, 14), List.of(4L, 8L, 12L))
                .verify();
    }

    @Test
    void aSessionEndsAtTheFirstOfTwoThatItReaches() {
        var timeline = cappedSessions();
        LongStream.of(12, 16, 20, 11, 9, 0, 3, 8).forEach(time -> timeline.element(new Event("a", time), time));
        timeline.finish()
                .emits("a", window(0, 9), List.of(0L, 3L, 8L))
                .emits("a", window(9, 12), List.of(11L, 9L))
                .emits("a", window(12, 22), List.of(12L, 16L, 20L))
                .verify();
    }

    private static Timeline<Event, String, List<Long>> cappedSessions() {
        return timeline(
                keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)).withMaxLength(ms(10)))
                        .apply(values()));
    }

    @Test
    void partsThatDoNotGoTogetherAreRefused() {
        var keyed = Pipeline.create().<Event>input("events").keyBy(Event::key);
        var sessions = EventTimeSessionWindows.withGap(ms(5));
        assertThatThrownBy(() -> keyed.window(BatchWindows.of(3, ms(5))).trigger(CountTrigger.of(1)))
                .hasMessageContaining("takes no trigger");
        assertThatThrownBy(() -> keyed.window(sessions).trigger(WindowEndTrigger.inProcessingTime()))
                .hasMessageContaining("Use WindowEndTrigger.inEventTime()");
        assertThatThrownBy(() -> keyed.window(TumblingEventTimeWindows.of(ms(5)))
                        .expireByClockAfter(ms(5))
                        .fillEmptyWindows())
                .hasMessageContaining("one kind of time");
        assertThatThrownBy(() -> keyed.window(sessions).fillEmptyWindows()).hasMessageContaining("none is empty");
        assertThatThrownBy(() -> keyed.window(TumblingEventTimeWindows.of(ms(5)))
                        .fillEmptyWindows()
                        .reduce((a, b) -> a))
                .hasMessageContaining("no value for an empty window");
        assertThatThrownBy(() -> keyed.window(sessions)
                        .trigger(CompositeTrigger.<Event, TimeWindow>anyOf(
                                CountTrigger.of(1), DeltaTrigger.<Event, TimeWindow>of(1, (a, b) -> 0))))
                .hasMessageContaining("cannot merge");
    }
}
