package io.mullion;

import static io.mullion.Timeline.ms;
import static io.mullion.Timeline.sum;
import static io.mullion.Timeline.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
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
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The windows and triggers that Flink lacks. */
class MoreWindowsTest {
    @Test
    void cumulativeWindowsGiveThePeriodSoFar() {
        Timeline timeline = Timeline.of(
                keyed -> keyed.window(CumulativeWindows.of(ms(10), ms(4))).aggregate(sum()));
        timeline.element("a", 1, 1)
                .element("a", 9, 2)
                .element("a", 15, 4)
                .finish()
                .emits("a [0,4) 1", "a [0,8) 1", "a [0,10) 3", "a [10,18) 4", "a [10,20) 4");
        assertThat(timeline.plan().layout()).isEqualTo("slices");
    }

    @Test
    void earlyFiringsAreSkippedWhenNothingChangedButTheFinalOneIsNot() {
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(20)))
                        .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(5)))
                        .allowedLateness(ms(5))
                        .aggregate(sum()))
                .element("a", 1, 1)
                .watermark(4)
                .emits(Timing.EARLY, "a [0,20) 1")
                .watermark(9)
                .emits()
                .element("a", 11, 2)
                .watermark(14)
                .emits(Timing.EARLY, "a [0,20) 3")
                .watermark(19)
                .emits(Timing.ON_TIME, "a [0,20) 3")
                .element("a", 3, 4)
                .emits(Timing.LATE, "a [0,20) 7")
                .watermark(24)
                .emits()
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aTickOfTheClockLeavesNothingBehind() {
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(20)))
                        .trigger(WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ms(1000)))
                        .aggregate(sum()))
                .element("a", 1, 1)
                .watermark(19)
                .emits("a [0,20) 1")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void allOfWaitsForTheNewEndOfASessionThatHasGrown() {
        Timeline.of(keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)))
                        .trigger(CompositeTrigger.allOf(EventTimeTrigger.create(), CountTrigger.of(2)))
                        .allowedLateness(ms(10))
                        .aggregate(sum()))
                .element("a", 0, 1)
                .watermark(4)
                .emits()
                .element("a", 5, 2)
                .emits()
                .element("a", 6, 4)
                .emits()
                .watermark(10)
                .emits(Timing.ON_TIME, "a [0,11) 7")
                .watermark(20)
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aPurgeWaitsWithItsFiring() {
        Timeline.of(keyed -> keyed.window(GlobalWindows.create())
                        .trigger(CompositeTrigger.allOf(PurgingTrigger.of(CountTrigger.of(2)), CountTrigger.of(3)))
                        .aggregate(sum()))
                .untimed("a", 1)
                .untimed("a", 2)
                .untimed("a", 4)
                .emits("a 7")
                .untimed("a", 8)
                .untimed("a", 16)
                .untimed("a", 32)
                .emits("a 56");
    }

    @Test
    void combinedTriggersNestAndSeeOnlyTheirOwnTimers() {
        Timeline.of(keyed -> keyed.window(TumblingProcessingTimeWindows.of(ms(10)))
                        .trigger(CompositeTrigger.allOf(
                                ProcessingTimeTrigger.create(),
                                CompositeTrigger.anyOf(ContinuousProcessingTimeTrigger.of(ms(3)), CountTrigger.of(9))))
                        .aggregate(sum()))
                .untimed("a", 1)
                .clock(8)
                .emits()
                .clock(9)
                .emits("a [0,10) 1")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void anElementPastTheTimeoutClosesTheBatchBeforeItIsAdded() {
        Timeline.of(keyed -> keyed.window(BatchWindows.of(3, ms(5))).apply(values()))
                .element("a", 0, 0)
                .element("a", 1, 1)
                .element("a", 2, 2)
                .emits("a [0,5) [0, 1, 2]")
                .element("a", 3, 3)
                .element("a", 20, 20)
                .emits("a [3,8) [3]")
                .watermark(24)
                .emits("a [20,25) [20]")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aSessionEndsAtItsMaximumLength() {
        cappedSessions()
                .element("a", 0, 0)
                .element("a", 4, 4)
                .element("a", 8, 8)
                .element("a", 12, 12)
                .finish()
                .emits("a [0,10) [0, 4, 8]", "a [12,17) [12]");
    }

    @Test
    void anElementOutOfOrderDoesNotMakeALaterSessionTooLong() {
        cappedSessions()
                .element("a", 4, 4)
                .element("a", 8, 8)
                .element("a", 12, 12)
                .element("a", 0, 0)
                .finish()
                .emits("a [0,4) [0]", "a [4,14) [4, 8, 12]");
    }

    @Test
    void aSessionEndsAtTheFirstOfTwoThatItReaches() {
        Timeline timeline = cappedSessions();
        LongStream.of(12, 16, 20, 11, 9, 0, 3, 8).forEach(time -> timeline.element("a", time, time));
        timeline.finish().emits("a [0,9) [0, 3, 8]", "a [9,12) [11, 9]", "a [12,22) [12, 16, 20]");
    }

    private static Timeline cappedSessions() {
        return Timeline.of(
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
