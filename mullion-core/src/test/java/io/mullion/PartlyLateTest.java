package io.mullion;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartlyLateTest {
    private static double metric(Job job, String name) {
        return job.metrics().stream()
                .filter(metric -> metric.name().equals("mullion.elements." + name))
                .findAny()
                .orElseThrow()
                .value()
                .getAsDouble();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCountAndTheShortfallAreThoseOfBruteForce(boolean general) {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int size = 1 + random.nextInt(12);
            int slide = 1 + random.nextInt(6);
            int lateness = random.nextInt(3);
            Pipeline pipeline = Pipeline.create();
            Input<Integer> input = pipeline.input("numbers");
            input.keyBy(number -> number % 3)
                    .window(SlidingEventTimeWindows.of(ofMillis(size), ofMillis(slide)))
                    .allowedLateness(ofMillis(lateness))
                    .aggregate(Aggregates.count());
            long count = 0;
            long shortfall = 0;
            try (Job job =
                    pipeline.start(general ? JobOptions.defaults().withGeneralAlgorithm() : JobOptions.defaults())) {
                for (int watermark = -10; watermark < 20; watermark++) {
                    job.advanceWatermark(input, watermark);
                    int time = watermark + random.nextInt(20) - 15;
                    job.push(input, watermark, time);
                    List<Integer> cleanups = IntStream.rangeClosed(time - size + 1, time)
                            .filter(start -> start % slide == 0)
                            .mapToObj(start -> start + size - 1 + lateness)
                            .toList();
                    if (!cleanups.isEmpty()
                            && cleanups.get(0) <= watermark
                            && cleanups.get(cleanups.size() - 1) > watermark) {
                        count++;
                        shortfall = Math.max(shortfall, watermark - cleanups.get(0) + 1);
                    }
                }
                assertThat(metric(job, "partly.late")).isEqualTo((double) count);
                assertThat(metric(job, "partly.late.by.seconds")).isEqualTo(shortfall / 1000.0);
            }
        }
    }
}
