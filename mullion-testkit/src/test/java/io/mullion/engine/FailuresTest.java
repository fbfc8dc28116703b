package io.mullion.engine;

import static io.mullion.engine.Fixtures.failsAlike;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.timeline;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.process.WindowFunction;
import io.mullion.windows.TimeWindow;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void exceptionOfAWindowFunctionArrivesWithKeyAndWindow() {
        IOException cause = new IOException("disk");
        WindowFunction<Event, Long, String, TimeWindow> failing = (key, window, elements, out) -> {
            throw cause;
        };
        failsAlike(
                timeline(s -> s.window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                                .apply(failing))
                        .element(new Event("a", 1), 7)
                        .watermark(20),
                failure -> {
                    assertThat(failure.getCause()).isSameAs(cause);
                    assertThat(failure.key()).isEqualTo("a");
                    assertThat(failure.window()).isEqualTo(new TimeWindow(0, 10));
                });
    }

    @Test
    void exceptionOfAnAggregateArrivesWithKeyAndWindow() {
        var inverse = Aggregates.<Event>sumLong(e -> 1 / e.value());
        Map<WindowAssigner<Object, TimeWindow>, TimeWindow> cases = Map.of(
                TumblingEventTimeWindows.of(ms(10)), new TimeWindow(0, 10),
                SlidingEventTimeWindows.of(ms(10), ms(5)), new TimeWindow(5, 15),
                EventTimeSessionWindows.withGap(ms(5)), new TimeWindow(6, 12));
        cases.forEach((assigner, window) -> {
            failsAlike(
                    timeline(s -> s.window(assigner).aggregate(inverse))
                            .element(new Event("a", 1), 6)
                            .element(new Event("a", 0), 7),
                    failure -> {
                        assertThat(failure)
                                .hasCauseInstanceOf(ArithmeticException.class)
                                .hasMessageContaining("key a");
                        assertThat(failure.window()).isEqualTo(window);
                    });
        });
    }
}
