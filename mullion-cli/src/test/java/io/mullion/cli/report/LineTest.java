package io.mullion.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.windows.Timing;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineTest {
    private static List<List<?>> points(Line line) {
        return ((List<?>) line.data().get("points"))
                .stream().<List<?>>map(point -> (List<?>) point).toList();
    }

    @Test
    void keepsItsBoundsAndItsExtremesInAnyOrder() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            int limit = 4 + random.nextInt(40);
            var line = new Line(limit, false);
            var values = new TreeSet<Double>();
            for (int i = random.nextInt(500); i >= 0; i--) {
                double value = i > 0 && random.nextBoolean() ? Double.NaN : random.nextGaussian();
                if (!Double.isNaN(value)) {
                    values.add(value);
                }
                line.add(new Line.Point(random.nextLong() >> random.nextInt(64), 0, value, Timing.ON_TIME));
                if (i == 100) {
                    limit = Math.max(4, limit / 3);
                    line.limitTo(limit);
                }
                assertThat(line.size()).isLessThanOrEqualTo(2 * limit);
            }
            List<List<?>> points = points(line);
            assertThat(points).as("seed %d", seed).hasSizeLessThanOrEqualTo(limit);
            assertThat(points.stream().map(point -> (Long) point.get(0))).isSorted();
            assertThat(points.stream().map(point -> (Double) point.get(2))).contains(values.first(), values.last());
        }
    }

    @Test
    void aTimeFarAwayCostsNoDetail() {
        var line = new Line(100, true);
        line.add(new Line.Point(Long.MAX_VALUE, 0, 0, Timing.ON_TIME));
        for (int i = 0; i < 10_000; i++) {
            line.add(new Line.Point(i, 0, i, Timing.ON_TIME));
        }
        assertThat(points(line)).hasSizeBetween(50, 100);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 2"})
    void aFurtherFiringReplacesOnlyWhatItUpdates(boolean updates, int expected) {
        var line = new Line(10, updates);
        line.add(new Line.Point(5, 0, 1, Timing.EARLY));
        line.add(new Line.Point(5, 0, 2, Timing.ON_TIME));
        assertThat(points(line)).hasSize(expected).last().isEqualTo(List.of(5L, 0L, 2.0, Timing.ON_TIME));
    }
}
