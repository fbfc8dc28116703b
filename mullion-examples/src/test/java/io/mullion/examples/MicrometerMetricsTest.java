package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.mullion.Input;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MicrometerMetricsTest {
    @Test
    void theRegistryKeepsTheMetricsAlive() {
        Pipeline pipeline = Pipeline.create();
        Input<String> clicks = pipeline.input("clicks");
        clicks.keyBy(page -> page).countWindow(2).aggregate(Aggregates.count());
        var registry = new SimpleMeterRegistry();
        try (var job = pipeline.start()) {
            new MicrometerMetrics("clicks", job.metrics()).bindTo(registry);
            System.gc();
            job.push(clicks, "home");
            assertThat(registry.get("mullion.elements.in").functionCounter().count())
                    .isEqualTo(1);
            assertThat(registry.get("mullion.keys.live").gauge().value()).isEqualTo(1);
        }
    }

    @Test
    void theRegistryFollowsALiveJob() throws InterruptedException {
        Pipeline pipeline = Pipeline.create();
        Input<String> clicks = pipeline.input("clicks");
        clicks.keyBy(page -> page)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .aggregate(Aggregates.count());
        var registry = new SimpleMeterRegistry();
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            new MicrometerMetrics("clicks", job.metrics()).bindTo(registry);
            job.push(clicks, "home", 2500);
            job.advanceWatermark(clicks, 2000);
            job.push(clicks, "home", 100);
            job.catchUp();
            assertThat(registry.get("mullion.elements.in")
                            .tag("job", "clicks")
                            .functionCounter()
                            .count())
                    .isEqualTo(2);
            assertThat(registry.get("mullion.elements.late").functionCounter().count())
                    .isEqualTo(1);
            assertThat(registry.get("mullion.keys.live").gauge().value()).isEqualTo(1);
            assertThat(registry.get("mullion.watermark.seconds").gauge().value())
                    .isEqualTo(2);
        }
    }
}
