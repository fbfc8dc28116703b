package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.time.WatermarkStrategy;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.clock.ManualClock;
import org.apache.flink.util.clock.RelativeClock;
import org.junit.jupiter.api.Test;

/** Mullion's watermark strategies as Flink's. Elements are their own timestamps. */
class StrategyTest {
    private static final WatermarkStrategy<Long> TIMES =
            WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time);

    private final ManualClock activity = new ManualClock();
    private final List<Object> said = new ArrayList<>();
    private final WatermarkOutput output = new WatermarkOutput() {
        @Override
        public void emitWatermark(Watermark watermark) {
            said.add(watermark.getTimestamp());
        }

        @Override
        public void markIdle() {
            said.add("idle");
        }

        @Override
        public void markActive() {
            said.add("active");
        }
    };

    private WatermarkGenerator<Long> generator(WatermarkStrategy<Long> strategy) {
        return Mullion.watermarks(strategy).createWatermarkGenerator(new WatermarkGeneratorSupplier.Context() {
            @Override
            public MetricGroup getMetricGroup() {
                return new UnregisteredMetricsGroup();
            }

            @Override
            public RelativeClock getInputActivityClock() {
                return activity;
            }
        });
    }

    /** Flink 1.20 creates the operator directly, and 2.x through a factory that 1.20 lacks. */
    @SuppressWarnings("unchecked")
    private static OneInputStreamOperatorTestHarness<Long, Long> harness(Object strategy) throws Exception {
        boolean old = EnvironmentInformation.getVersion().startsWith("1.");
        Object made = Class.forName(TimestampsAndWatermarksOperator.class.getName() + (old ? "" : "Factory"))
                .getConstructor(org.apache.flink.api.common.eventtime.WatermarkStrategy.class, boolean.class)
                .newInstance(strategy, true);
        return old
                ? new OneInputStreamOperatorTestHarness<>((OneInputStreamOperator<Long, Long>) made)
                : new OneInputStreamOperatorTestHarness<>((OneInputStreamOperatorFactory<Long, Long>) made);
    }

    /** The wall clock moves, and the activity clock stands still. */
    private void sufferBackPressure(WatermarkGenerator<Long> generator) throws InterruptedException {
        for (int i = 0; i < 4; i++) {
            generator.onPeriodicEmit(output);
            Thread.sleep(5);
        }
    }

    @Test
    @SuppressWarnings("try") // Flink's harness may throw anything as it closes.
    void flinksOperatorSkipsALeapAndRunsOnInSilence() throws Exception {
        var strategy = Mullion.watermarks(TIMES.withMaxJump(ofMillis(100)).withIdleAdvance(ofMillis(500)));
        try (var flink = harness(InstantiationUtil.clone(strategy))) {
            flink.getExecutionConfig().setAutoWatermarkInterval(200);
            flink.open();
            for (long time : new long[] {10, 86_400, 20, 30}) {
                flink.processElement(time, 0);
            }
            for (long now = 200; now <= 1000; now += 200) {
                flink.setProcessingTime(now);
            }
            assertThat(flink.extractOutputStreamRecords())
                    .extracting(element -> element.getTimestamp())
                    .containsExactly(10L, 86_400L, 20L, 30L);
            assertThat(flink.getOutput())
                    .filteredOn(org.apache.flink.streaming.api.watermark.Watermark.class::isInstance)
                    .extracting("timestamp")
                    .containsExactly(29L, 629L, 829L);
        }
    }

    @Test
    void backPressureIsNoSilence() throws Exception {
        var generator = generator(TIMES.withIdleAdvance(ofMillis(2)));
        generator.onEvent(10L, 10, output);
        sufferBackPressure(generator);
        assertThat(said).containsExactly(9L);
        activity.advanceTime(ofMillis(50));
        generator.onPeriodicEmit(output);
        assertThat(said).containsExactly(9L, 59L);
    }

    @Test
    void backPressureIsNoIdleness() throws Exception {
        var generator = generator(TIMES.withIdleness(ofMillis(2)));
        generator.onEvent(10L, 10, output);
        sufferBackPressure(generator);
        assertThat(said).containsExactly(9L);
        activity.advanceTime(ofMillis(54_321));
        generator.onPeriodicEmit(output);
        assertThat(said).containsExactly(9L, "idle");
        generator.onEvent(20L, 20, output);
        generator.onPeriodicEmit(output);
        assertThat(said).containsExactly(9L, "idle", 19L);
    }
}
