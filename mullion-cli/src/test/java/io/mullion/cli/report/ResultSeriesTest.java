package io.mullion.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.windows.Timing;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultSeriesTest {
    private long added;

    private static ResultSeries series(boolean laterReplaces) {
        return new ResultSeries(result -> result.firing.end, laterReplaces);
    }

    private KeptResult result(long end, double... values) {
        var key = new Key("a");
        var firing = new ReportedFiring(
                new Result(key, 0, end, Timing.ON_TIME, new Object[0], false),
                key,
                new ReportedFiring.Circumstances(FiringCause.END, 0, 0, null),
                added);
        return new KeptResult(firing, ++added, new String[values.length], values);
    }

    private static List<Double> values(ResultSeries series, int column) {
        return series.results().stream().map(result -> result.value(column)).toList();
    }

    @Test
    void keepsItsBoundsAndTheExtremesOfEachAggregateInAnyOrder() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            int limit = 1 + random.nextInt(40);
            // Two aggregates can have four extremes, which stay whatever the limit is.
            int most = Math.max(4, limit);
            ResultSeries series = series(false);
            List<TreeSet<Double>> seen = List.of(new TreeSet<>(), new TreeSet<>());
            for (int i = random.nextInt(500); i >= 0; i--) {
                double[] values = new double[2];
                for (int column = 0; column < 2; column++) {
                    values[column] = i > 0 && random.nextBoolean() ? Double.NaN : random.nextGaussian();
                    if (!Double.isNaN(values[column])) {
                        seen.get(column).add(values[column]);
                    }
                }
                series.add(result(random.nextLong() >> random.nextInt(64), values));
                if (i % 100 == 50) {
                    series.thin(limit, limit);
                    assertThat(series.results()).hasSizeLessThanOrEqualTo(most + limit);
                }
            }
            series.thin(limit, 0);
            assertThat(series.results()).as("seed %d", seed).hasSizeLessThanOrEqualTo(most);
            for (int column = 0; column < 2; column++) {
                assertThat(values(series, column))
                        .contains(seen.get(column).first(), seen.get(column).last());
            }
        }
    }

    @Test
    void aTimeFarAwayCostsNoDetail() {
        ResultSeries series = series(true);
        series.add(result(Long.MAX_VALUE, 0));
        for (int i = 0; i < 10_000; i++) {
            series.add(result(i, i));
        }
        series.thin(100, 0);
        assertThat(series.results()).hasSizeBetween(50, 100);
    }

    @ParameterizedTest
    @CsvSource({"true, 3, '[1.0, 9.0, 2.0]', false", "true, 2, [2.0], false", "false, 2, '[1.0, 9.0]', true"})
    void replacedResultsAreTheFirstToGo(boolean laterReplaces, int limit, String left, boolean thinned) {
        ResultSeries series = series(laterReplaces);
        for (double value : new double[] {1, 9, 2}) {
            series.add(result(5, value));
        }
        series.thin(limit, 0);
        assertThat(values(series, 0)).hasToString(left);
        assertThat(series.isThinned()).isEqualTo(thinned);
    }

    @Test
    void anEarlyResultOfTheNewestWindowPushesOutNoPeak() {
        ResultSeries series = series(true);
        for (int i = 0; i < 100; i++) {
            series.add(result(i, i == 98 ? 5 : 10));
        }
        series.add(result(100, 1));
        series.thin(2, 1);
        series.add(result(100, 10));
        series.thin(2, 0);
        assertThat(values(series, 0)).containsExactly(5.0, 10.0);
    }
}
