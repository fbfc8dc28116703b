package io.mullion.examples;

import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.examples.PeakLoad.Minute;
import io.mullion.examples.PeakLoad.Request;
import io.mullion.testkit.Timeline;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class PeakLoadTest {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;

    @Test
    void printsEachHoursBusiestMinute() {
        assertThat(Printed.by(PeakLoad::main))
                .containsExactlyInAnyOrder(
                        "Hour from 2024-03-04T09:00:00Z: /search peaked at 2024-03-04T09:59:00Z, with 3 a minute",
                        "Hour from 2024-03-04T09:00:00Z: /login peaked at 2024-03-04T09:30:00Z, with 2 a minute",
                        "Hour from 2024-03-04T10:00:00Z: /search peaked at 2024-03-04T10:20:00Z, with 2 a minute");
    }

    @Test
    void oneWatermarkFiresTheLastMinuteAndThenItsHour() {
        var request = new Request("/", Instant.EPOCH);
        Timeline.of(PeakLoad::peaks)
                .element(request, 0)
                .element(request, 59 * MINUTE)
                .watermark(HOUR - 2)
                .element(request, HOUR - 1)
                .watermark(HOUR - 1)
                .emits("/", window(0, HOUR), new Minute("/", Instant.ofEpochMilli(59 * MINUTE), 2))
                .verify();
    }
}
