package io.mullion;

import static io.mullion.Fixtures.ms;
import static io.mullion.Fixtures.sum;
import static io.mullion.Fixtures.values;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.state.ListStateDescriptor;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;

class InspectTest {
    private static final TumblingEventTimeWindows TENS = TumblingEventTimeWindows.of(ofSeconds(10));

    private static List<String> waitsWith(Trigger<? super Event, ? super TimeWindow> trigger) {
        return new Probe(keyed -> keyed.window(TENS).trigger(trigger))
                .push("a", 1000, 2000)
                .watermark(1500)
                .waits("a");
    }

    @Test
    void aWindowWaitsForTheWatermarkAndThenForItsExpiry() {
        var probe = new Probe(keyed -> keyed.window(TENS).allowedLateness(ofSeconds(5))).push("a", 1000, 12_000);
        assertThat(probe.waits("a").get(0))
                .isEqualTo("fires at watermark 09.999Z, now none; expires at watermark 14.999Z");
        assertThat(probe.watermark(11_000).waits("a"))
                .containsExactly(
                        "has ended, and fires for each late element; expires at watermark 14.999Z, now 11Z",
                        "fires at watermark 19.999Z, now 11Z; expires at watermark 24.999Z");
        assertThat(probe.job
                        .openWindows("a", ZoneId.of("Asia/Kolkata"), 2)
                        .get(1)
                        .waitsFor())
                .contains("1970-01-01T05:30:19.999+05:30");
        assertThat(probe.waits("b")).isEmpty();
    }

    @Test
    void countsSayHowFarTheyHaveCome() {
        assertThat(new Probe(keyed -> keyed.countWindow(100))
                        .push("a", new long[137])
                        .waits("a"))
                .containsExactly("has 37 of 100 elements");
        assertThat(new Probe(keyed -> keyed.countWindow(9).expireAfter(ofSeconds(5)))
                        .push("a", 1000)
                        .waits("a"))
                .containsExactly("has 1 of 9 elements; its key expires at watermark 05.999Z, now none");
        assertThat(new Probe(keyed -> keyed.window(BatchWindows.of(3, ofSeconds(5))))
                        .push("a", 1000)
                        .waits("a"))
                .containsExactly("has 1 of 3 elements; times out at watermark 05.999Z, now none");
        assertThat(new Probe(keyed -> keyed.window(GlobalWindows.create()))
                        .push("a", 1)
                        .waits("a"))
                .containsExactly("never fires");
    }

    @Test
    void builtInTriggersSayWhatTheyWaitFor() {
        assertThat(waitsWith(PurgingTrigger.of(CountTrigger.of(5))))
                .containsExactly("has 2 of 5 elements; expires at watermark 09.999Z, now 01.5Z");
        assertThat(waitsWith(ContinuousEventTimeTrigger.of(ofSeconds(3))))
                .containsExactly("fires at watermark 03Z, now 01.5Z; expires at watermark 09.999Z");
        assertThat(waitsWith(WindowEndTrigger.inEventTime().withEarlyFirings(3)))
                .containsExactly("fires at watermark 09.999Z, now 01.5Z; for an early firing it has 2 of 3 elements");
        assertThat(waitsWith(CompositeTrigger.allOf(CountTrigger.of(2), CountTrigger.of(7)))
                        .get(0))
                .startsWith("(has 2 of 7 elements);");
        assertThat(waitsWith(ProcessingTimeoutTrigger.of(CountTrigger.of(5), ofSeconds(4)))
                        .get(0))
                .startsWith("has 2 of 5 elements; times out at clock time 04Z, now 00Z");
    }

    private static class Alarm extends Trigger<Object, Window> {
        @Override
        public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx)
                throws Exception {
            ctx.registerProcessingTimeTimer(7000);
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) throws Exception {
            return TriggerResult.FIRE;
        }

        @Override
        public TriggerResult onEventTime(long time, Window window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(Window window, TriggerContext ctx) {}

        @Override
        public String toString() {
            return "Alarm";
        }
    }

    @Test
    void aUsersTriggerShowsItsTimersAndCannotFailTheJobByItsWords() {
        assertThat(waitsWith(new Alarm()).get(0)).contains("waits for Alarm", "has a timer at clock time 07Z, now 00Z");
        assertThat(waitsWith(new Alarm() {
                            @Override
                            public String describeWait(Window window, TriggerContext ctx, ZoneId zone) {
                                throw new IllegalStateException("oops");
                            }
                        })
                        .get(0))
                .contains("describeWait threw", "oops");
    }

    @Test
    void aTriggerCannotChangeAnythingWhileItIsAsked() {
        var seen = new ListStateDescriptor<>("seen", Long.class);
        List<ThrowingConsumer<Trigger.TriggerContext>> changes = List.of(
                ctx -> ctx.deleteProcessingTimeTimer(7000),
                ctx -> ctx.getPartitionedState(seen).add(1L),
                ctx -> ctx.getPartitionedState(seen).clear());
        for (var change : changes) {
            var probe = new Probe(keyed -> keyed.window(TENS).trigger(new Alarm() {
                @Override
                public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx)
                        throws Exception {
                    ctx.getPartitionedState(seen).add(timestamp);
                    return super.onElement(element, timestamp, window, ctx);
                }

                @Override
                public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) throws Exception {
                    assertThat(ctx.getPartitionedState(seen).get()).containsExactly(5L);
                    return TriggerResult.FIRE;
                }

                @Override
                public String describeWait(Window window, TriggerContext ctx, ZoneId zone) {
                    change.accept(ctx);
                    return "changed";
                }
            }));
            assertThat(probe.push("a", 5).waits("a").get(0))
                    .contains("describeWait may read state, but may change neither state nor timers");
            probe.job.advanceClock(7000);
            assertThat(probe.results).hasSize(1);
        }
    }

    @Test
    void theInputWithTheLeastWatermarkHoldsItBackUnlessItIsIdle() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> fast = pipeline.input("fast");
        Input<Event> slow =
                pipeline.input("slow", WatermarkStrategy.<Event>noWatermarks().withIdleness(ms(100)));
        Input<Event> unrelated = pipeline.input("unrelated");
        fast.union(slow).keyBy(Event::key).window(TENS).aggregate(sum()).name("both");
        unrelated
                .assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps())
                .union(fast)
                .keyBy(Event::key)
                .window(TENS)
                .aggregate(sum());
        Job job = pipeline.start();
        job.advanceWatermark(fast, 50);
        job.advanceWatermark(slow, 20);
        job.push(unrelated, new Event("a", 1), 1000);
        assertThat(job.inspect().toString()).contains("both: watermark 1970-01-01T00:00:00.02Z, held back by slow;");
        assertThat(job.inspect().definitions().get(1).heldBackBy()).containsExactly("fast");

        LongStream.of(1, 2, 200, 400).forEach(job::advanceClock);
        assertThat(job.inspect().inputs().get(1)).isEqualTo(new Inspection.InputState("slow", 20, true));
        assertThat(job.inspect().definitions().get(0).heldBackBy()).containsExactly("fast");
        assertThat(job.inspect().definitions().get(0).watermark()).isEqualTo(50);
    }

    @Test
    void theLargestKeysComeFirstAlsoFromALiveJob() throws InterruptedException {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input("in");
        input.keyBy(Event::key)
                .window(SlidingEventTimeWindows.of(ms(30), ms(10)))
                .apply(values());
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            for (int key = 1; key <= 25; key++) {
                for (int i = 0; i < key; i++) {
                    job.push(input, new Event("k" + key, 1), 5);
                }
            }
            Inspection.DefinitionState state = job.inspect().definitions().get(0);
            assertThat(List.of(state.liveKeys(), state.openWindows())).containsExactly(25L, 75L);
            assertThat(state.largestKeys())
                    .extracting(Inspection.LargeKey::bufferedElements)
                    .containsExactly(25L, 24L, 23L, 22L, 21L, 20L, 19L, 18L, 17L, 16L);
            assertThat(state.largestKeys().get(0).key()).isEqualTo("k25");
            assertThat(job.openWindows("k3"))
                    .extracting(OpenWindow::window)
                    .containsExactly(new TimeWindow(-20, 10), new TimeWindow(-10, 20), new TimeWindow(0, 30));
        }
    }

    @Test
    void aListIsCutButTheCountIsNot() {
        var probe = new Probe(keyed -> keyed.window(SlidingEventTimeWindows.of(ms(20_000), ms(1)))).push("b", 0);
        assertThat(probe.waits("b")).hasSize(10_000);
        assertThat(probe.job.inspect().definitions().get(0).openWindows()).isEqualTo(20_000);
    }

    @Test
    void aPlanIsInPlainWordsAndNeedsNoJob() {
        Pipeline pipeline = Pipeline.create();
        var keyed = pipeline.<Event>input("in").keyBy(Event::key);
        keyed.window(SlidingEventTimeWindows.of(Duration.ofHours(1), Duration.ofMinutes(5)))
                .allowedLateness(ofSeconds(30))
                .reduce((a, b) -> a)
                .name("first");
        keyed.countWindow(100, 10).aggregate(sum());
        assertThat(pipeline.plans().get(0).toString()).isEqualTo("""
                first
                  windows:   windows of 1h, one starting every 5m, in event time
                  trigger:   fires when the watermark reaches the window's end; a window takes late elements for 30s after its end
                  evictor:   none
                  algorithm: aligned, per-window (each window needs its own accumulator: the reduce function is not \
                Combinable; if it can keep that promise, let it implement the interface)""");
        assertThat(pipeline.plans().get(1).evictor()).isEqualTo("keeps the last 100 elements, before each firing");
        assertThat(pipeline.start().plans()).isEqualTo(pipeline.plans());
    }

    @Test
    void metricsFollowTheJob() {
        var probe = new Probe(keyed -> keyed.window(TENS));
        Map<String, DoubleSupplier> metrics =
                probe.job.metrics().stream().collect(Collectors.toMap(Metric::name, Metric::value));
        assertThat(metrics.get("mullion.watermark.lag.seconds").getAsDouble()).isNaN();
        probe.push("a", 1000, 15_000).push("b", 16_000).watermark(12_000).push("a", 0);
        assertThat(Stream.of(
                                "elements.in",
                                "results.out",
                                "elements.late",
                                "keys.live",
                                "watermark.seconds",
                                "checkpoints")
                        .map(name -> metrics.get("mullion." + name).getAsDouble()))
                .containsExactly(4.0, 1.0, 1.0, 2.0, 12.0, 0.0);
        double before = System.currentTimeMillis() / 1000.0;
        assertThat(metrics.get("mullion.watermark.lag.seconds").getAsDouble())
                .isBetween(before - 12.001, System.currentTimeMillis() / 1000.0 - 11.999);
        assertThat(metrics.get("mullion.checkpoint.age.seconds").getAsDouble()).isNaN();
    }
}
