package io.mullion;

import static io.mullion.Timeline.ms;
import static io.mullion.Timeline.sum;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ReducingStateDescriptor;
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
    private static Timeline filled(UnaryOperator<WindowedStream<Event, String, TimeWindow>> more) {
        return Timeline.of(keyed -> more.apply(
                        keyed.window(TumblingEventTimeWindows.of(ms(10))).fillEmptyWindows())
                .aggregate(Aggregates.count()));
    }

    @Test
    void theEndOfTheInputFillsBetweenAKeysWindows() {
        filled(windows -> windows)
                .element("a", 1, 0)
                .element("a", 25, 0)
                .finish()
                .emits(Timing.ON_TIME, "a [0,10) 1", "a [10,20) 0", "a [20,30) 1")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aQuietKeyIsFilledAsTimePassesUntilItExpires() {
        filled(windows -> windows.expireAfter(ms(20)))
                .element("a", 1, 0)
                .watermark(19)
                .emits("a [0,10) 1", "a [10,20) 0")
                .watermark(1_000_000_000_000L)
                .emits("a [20,30) 0")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void anEndlessGapIsRefusedBeforeItsFirstWindow() {
        for (long watermark : new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 1, 900_000_000_000L}) {
            Timeline timeline = filled(windows -> windows).element("a", 1, 0).element("a", 1_000_000_000_000L, 0);
            assertThat(timeline.failsAtWatermark(watermark))
                    .hasCauseInstanceOf(EndlessFillException.class)
                    .hasMessageContaining("from 1970-01-01T00:00:00.010Z to 2001-09-09T01:46:40Z");
            timeline.emits("a [0,10) 1");
        }
    }

    @Test
    void flushingEmitsUnfinishedCountAndProcessingTimeWindows() {
        Timeline.of(keyed -> keyed.countWindow(2).flushUnfinished().aggregate(sum()))
                .untimed("a", 1)
                .untimed("a", 2)
                .emits("a 3")
                .untimed("a", 4)
                .finish()
                .emits("a 4")
                .has(JobStats::unfinishedElements, 0);
        Timeline.of(keyed -> keyed.window(SlidingProcessingTimeWindows.of(ms(10), ms(5)))
                        .flushUnfinished()
                        .aggregate(sum()))
                .clock(7)
                .untimed("a", 1)
                .finish()
                .emits(Timing.EARLY, "a [0,10) 1", "a [5,15) 1")
                .has(JobStats::unfinishedElements, 0);
    }

    @Test
    void flushingEmitsWhatACountTriggerLeavesInATimeWindow() {
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(CountTrigger.of(2))
                        .flushUnfinished()
                        .aggregate(sum()))
                .element("a", 1, 1)
                .element("a", 2, 2)
                .emits("a [0,10) 3")
                .element("a", 11, 4)
                .watermark(19)
                .emits(Timing.ON_TIME, "a [10,20) 4")
                .has(JobStats::unfinishedElements, 0);
    }

    @Test
    void anExpiredCountWindowCountsItsElementsAsUnfinished() {
        Timeline.of(keyed -> keyed.countWindow(2).expireAfter(ms(10)).aggregate(sum()))
                .element("a", 0, 1)
                .element("a", 10, 2)
                .has(JobStats::unfinishedElements, 1)
                .element("a", 19, 4)
                .emits("a 6")
                .element("b", 20, 8)
                .watermark(28)
                .has(JobStats::liveKeys, 1)
                .watermark(29)
                .has(JobStats::liveKeys, 0)
                .has(JobStats::unfinishedElements, 2);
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
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .expireByClockAfter(ms(100))
                        .process(new Numbering<>()))
                .element("a", 1, 0)
                .watermark(9)
                .emits("a [0,10) 1")
                .clock(98)
                .element("a", 11, 0)
                .clock(500)
                .watermark(19)
                .emits("a [10,20) 2")
                .clock(501)
                .has(JobStats::liveKeys, 0)
                .element("a", 21, 0)
                .watermark(29)
                .emits("a [20,30) 1");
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
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(100))
                        .fillEmptyWindows()
                        .process(new Corrections()))
                .element("a", 1, 0)
                .watermark(29)
                .emits("a [0,10) 1", "a [10,20) 1", "a [20,30) 1")
                .element("a", 15, 0)
                .emits("a [10,20) 2")
                .finish()
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aBatchIsClearedWhenItCloses() {
        Timeline.of(keyed -> keyed.window(BatchWindows.of(1, ms(10))).process(new Corrections()))
                .element("a", 1, 0)
                .emits("a [1,11) 1")
                .has(JobStats::liveKeys, 0);
    }

    @Test
    void aWindowWithEndlessLatenessOutlastsAnExpiry() {
        Timeline.of(keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10)))
                        .trigger(ContinuousEventTimeTrigger.of(ms(50)))
                        .allowedLateness(ms(Long.MAX_VALUE))
                        .expireAfter(ms(20))
                        .aggregate(sum()))
                .element("a", 1, 1)
                .watermark(100)
                .emits("a [0,10) 1")
                .element("a", 2, 2)
                .emits("a [0,10) 3");
    }

    @Test
    void theTimestampOfAGlobalWindowsResultCannotExpire() {
        assertThat(Timeline.of(keyed -> keyed.countWindow(2).expireAfter(ms(10)).aggregate(sum()))
                        .failsAt("a", Long.MAX_VALUE, 1))
                .hasMessageContaining("assign them new ones");
    }
}
