package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.failsAlike;
import static io.mullion.engine.Fixtures.failsWith;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.testkit.Timeline;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.EndlessFillException;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Filling, flushing and expiry. */
class QuietKeysTest {
    private static Timeline<Event, String, Long> filled(UnaryOperator<WindowedStream<Event, String, TimeWindow>> more) {
        return timeline(keyed -> more.apply(
                        keyed.window(TumblingEventTimeWindows.of(ms(10))).fillEmptyWindows())
                .aggregate(Aggregates.count()));
    }

    @Test
    void theEndOfTheInputFillsBetweenAKeysWindows() {
        filled(windows -> windows)
                .element(new Event("a", 0), 1)
                .element(new Event("a", 0), 25)
                .finish()
                .emits("a", window(0, 10), 1L, Timing.ON_TIME)
                .emits("a", window(10, 20), 0L, Timing.ON_TIME)
                .emits("a", window(20, 30), 1L, Timing.ON_TIME)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aQuietKeyIsFilledAsTimePassesUntilItExpires() {
        filled(windows -> windows.expireAfter(ms(20)))
                .element(new Event("a", 0), 1)
                .watermark(19)
                .emits("a", window(0, 10), 1L)
                .emits("a", window(10, 20), 0L)
                .watermark(1_000_000_000_000L)
                .emits("a", window(20, 30), 0L)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void anEndlessGapIsRefusedBeforeItsFirstWindow() {
        for (long watermark : new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 1, 900_000_000_000L}) {
            var timeline = filled(windows -> windows)
                    .element(new Event("a", 0), 1)
                    .element(new Event("a", 0), 1_000_000_000_000L);
            failsAlike(
                    timeline.watermark(watermark).emits("a", window(0, 10), 1L),
                    failure -> assertThat(failure)
                            .hasCauseInstanceOf(EndlessFillException.class)
                            .hasMessageContaining("from 1970-01-01T00:00:00.010Z to 2001-09-09T01:46:40Z"));
        }
    }

    @Test
    void flushingEmitsUnfinishedCountAndProcessingTimeWindows() {
        timeline(keyed -> keyed.countWindow(2).flushUnfinished().aggregate(sum()))
                .element(new Event("a", 1))
                .element(new Event("a", 2))
                .emits("a", GLOBAL, 3L)
                .element(new Event("a", 4))
                .finish()
                .emits("a", GLOBAL, 4L)
                .has(JobStats::unfinishedElements, 0)
                .verify();
        timeline(keyed -> keyed.window(SlidingProcessingTimeWindows.of(ms(10), ms(5)))
                        .flushUnfinished()
                        .aggregate(sum()))
                .clock(7)
                .element(new Event("a", 1))
                .finish()
                .emits("a", window(0, 10), 1L, Timing.EARLY)
                .emits("a", window(5, 15), 1L, Timing.EARLY)
                .has(JobStats::unfinishedElements, 0)
                .verify();
    }

    @Test
    void flushingEmitsWhatACountTriggerLeavesInATimeWindow() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(CountTrigger.of(2))
                        .flushUnfinished()
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .element(new Event("a", 2), 2)
                .emits("a", window(0, 10), 3L)
                .element(new Event("a", 4), 11)
                .watermark(19)
                .emits("a", window(10, 20), 4L, Timing.ON_TIME)
                .has(JobStats::unfinishedElements, 0)
                .verify();
    }

    @Test
    void anExpiredCountWindowCountsItsElementsAsUnfinished() {
        timeline(keyed -> keyed.countWindow(2).expireAfter(ms(10)).aggregate(sum()))
                .element(new Event("a", 1), 0)
                .element(new Event("a", 2), 10)
                .has(JobStats::unfinishedElements, 1)
                .element(new Event("a", 4), 19)
                .emits("a", GLOBAL, 6L)
                .element(new Event("b", 8), 20)
                .watermark(28)
                .has(JobStats::liveKeys, 1)
                .watermark(29)
                .has(JobStats::liveKeys, 0)
                .has(JobStats::unfinishedElements, 2)
                .verify();
    }

    private static final class Numbering<W extends Window> extends ProcessWindowFunction<Event, Long, String, W> {
        @Override
        public void process(String key, Context context, Iterable<Event> elements, Collector<Long> out)
                throws Exception {
            var firings =
                    context.globalState().getReducingState(new ReducingStateDescriptor<>("n", Long::sum, Long.class));
            firings.add(1L);
            out.collect(firings.get());
        }
    }

    @Test
    void globalStateExpiresButNotWhileAWindowIsOpen() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .expireByClockAfter(ms(100))
                        .process(new Numbering<>()))
                .element(new Event("a", 0), 1)
                .watermark(9)
                .emits("a", window(0, 10), 1L)
                .clock(98)
                .element(new Event("a", 0), 11)
                .clock(500)
                .watermark(19)
                .emits("a", window(10, 20), 2L)
                .clock(501)
                .has(JobStats::liveKeys, 0)
                .element(new Event("a", 0), 21)
                .watermark(29)
                .emits("a", window(20, 30), 1L)
                .mayKeepState("n")
                .verify();
    }

    @Test
    void afterAMillionKeysSeenOnceStateReturnsToZero() {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input(
                "ids", WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((id, none) -> id));
        input.keyBy(id -> id).countWindow(2).expireAfter(ms(1000)).aggregate(Aggregates.count());
        input.map(id -> new Event("k" + id, id))
                .keyBy(Event::key)
                .countWindow(1)
                .expireAfter(ms(1000))
                .process(new Numbering<>());
        try (Job job = pipeline.start()) {
            LongStream.range(0, 1_000_000).forEach(id -> job.push(input, id));
            assertThat(job.stats().liveKeys()).isEqualTo(2000);
            job.advanceWatermark(input, 1_001_000);
            assertThat(job.stats().liveKeys()).isZero();
            assertThat(job.stats().unfinishedElements()).isEqualTo(1_000_000);
        }
    }

    private static final class Corrections extends ProcessWindowFunction<Event, Long, String, TimeWindow> {
        private static final ReducingStateDescriptor<Long> FIRINGS =
                new ReducingStateDescriptor<>("n", Long::sum, Long.class);

        @Override
        public void process(String key, Context context, Iterable<Event> elements, Collector<Long> out)
                throws Exception {
            context.windowState().getReducingState(FIRINGS).add(1L);
            out.collect(context.windowState().getReducingState(FIRINGS).get());
        }

        @Override
        public void clear(Context context) throws Exception {
            assertThat(context.windowState().getReducingState(FIRINGS).get()).isPositive();
            context.windowState().getReducingState(FIRINGS).clear();
        }
    }

    @Test
    void anEmptyWindowKeepsItsStateForItsLatenessAndIsClearedOnce() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(100))
                        .fillEmptyWindows()
                        .process(new Corrections()))
                .element(new Event("a", 0), 1)
                .watermark(29)
                .emits("a", window(0, 10), 1L)
                .emits("a", window(10, 20), 1L)
                .emits("a", window(20, 30), 1L)
                .element(new Event("a", 0), 15)
                .emits("a", window(10, 20), 2L)
                .finish()
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aBatchIsClearedWhenItCloses() {
        timeline(keyed -> keyed.window(BatchWindows.of(1, ms(10))).process(new Corrections()))
                .element(new Event("a", 0), 1)
                .emits("a", window(1, 11), 1L)
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void aWindowWithEndlessLatenessOutlastsAnExpiry() {
        timeline(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(ContinuousEventTimeTrigger.of(ms(50)))
                        .allowedLateness(ms(Long.MAX_VALUE))
                        .expireAfter(ms(20))
                        .aggregate(sum()))
                .element(new Event("a", 1), 1)
                .watermark(100)
                .emits("a", window(0, 10), 1L)
                .element(new Event("a", 2), 2)
                .emits("a", window(0, 10), 3L)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void theTimestampOfAGlobalWindowsResultCannotExpire() {
        failsWith(
                timeline(keyed -> keyed.countWindow(2).expireAfter(ms(10)).aggregate(sum()))
                        .element(new Event("a", 1), Long.MAX_VALUE),
                "assign them new ones");
    }
}
