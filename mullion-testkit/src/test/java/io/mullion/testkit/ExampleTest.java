package io.mullion.testkit;

import static io.mullion.testkit.Timeline.window;

import io.mullion.DataStream;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The example in docs/reference/library/testing.md. */
class ExampleTest {
    record Reading(String sensor, double celsius) {}

    /** Fires at the window's end, and early at its first reading above 90. */
    static final class Overheating extends Trigger<Reading, TimeWindow> {
        private static final ValueStateDescriptor<Boolean> WARNED = new ValueStateDescriptor<>("warned", Boolean.class);

        @Override
        public TriggerResult onElement(Reading reading, long timestamp, TimeWindow window, TriggerContext ctx)
                throws Exception {
            ctx.registerEventTimeTimer(window.maxTimestamp());
            ValueState<Boolean> warned = ctx.getPartitionedState(WARNED);
            if (reading.celsius() <= 90 || warned.value() != null) {
                return TriggerResult.CONTINUE;
            }
            warned.update(true);
            return TriggerResult.FIRE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
            return time == window.maxTimestamp() ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(TimeWindow window, TriggerContext ctx) {
            ctx.deleteEventTimeTimer(window.maxTimestamp());
            ctx.getPartitionedState(WARNED).clear();
        }
    }

    @Test
    void warnsOnceAndReportsAtTheEnd() {
        Timeline.of((DataStream<Reading> readings) -> readings.keyBy(Reading::sensor)
                        .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                        .trigger(new Overheating())
                        .max(Reading::celsius))
                .element(new Reading("a", 70), 1)
                .element(new Reading("a", 95), 2)
                .emits("a", window(0, 10), 95.0, Timing.EARLY)
                .element(new Reading("a", 99), 3)
                .watermark(9)
                .emits("a", window(0, 10), 99.0)
                .element(new Reading("a", 80), 4)
                .isLate()
                .verify();
    }
}
