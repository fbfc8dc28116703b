package io.mullion;

import static io.mullion.Timeline.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    private static <A, R> R fold(AggregateFunction<Double, A, R> function, int split, double... values)
            throws Exception {
        A left = function.createAccumulator();
        A right = function.createAccumulator();
        for (int i = 0; i < values.length; i++) {
            if (i < split) {
                left = function.add(values[i], left);
            } else {
                right = function.add(values[i], right);
            }
        }
        return function.getResult(function.merge(left, right));
    }

    @Test
    void spreadIsExactFarFromZeroHoweverItIsSplit() throws Exception {
        double[] values = {1e15 + 4, 1e15 + 7, 1e15 + 13, 1e15 + 16};
        for (int split = 0; split <= values.length; split++) {
            assertThat(fold(Aggregates.variance(x -> x), split, values)).isCloseTo(30, within(1e-12));
            assertThat(fold(Aggregates.standardDeviation(x -> x), split, values))
                    .isCloseTo(Math.sqrt(30), within(1e-12));
        }
        assertThat(fold(Aggregates.variance(x -> x), 0, 5)).isNaN();
    }

    @Test
    void meanKeepsSmallTermsBesideLargeOnes() throws Exception {
        for (int split = 0; split <= 4; split++) {
            assertThat(fold(Aggregates.mean(x -> x), split, 1e100, 1, -1e100, 1))
                    .isEqualTo(0.5);
        }
        assertThat(fold(Aggregates.mean(x -> x), 1, 1, Double.POSITIVE_INFINITY))
                .isInfinite();
    }

    @Test
    void noElementsHaveACountAndASumButNothingElse() throws Exception {
        var all = Aggregates.<Double>all(
                Aggregates.count(),
                Aggregates.sumDouble(x -> x),
                Aggregates.minDouble(x -> x),
                Aggregates.maxLong(Double::longValue),
                Aggregates.mean(x -> x),
                Aggregates.variance(x -> x),
                Aggregates.first(x -> x));
        assertThat(fold(all, 0)).containsExactly(0L, 0.0, null, null, null, null, null);
    }

    @Test
    void wordsInPlace() {
        Map<AggregateFunction<Event, ?, ?>, String> cases = Map.of(
                Aggregates.count(), "3",
                Aggregates.sumLong(Event::value), "-9",
                Aggregates.minLong(e -> -e.value()), "1",
                Aggregates.maxLong(Event::value), "-1",
                Aggregates.sumDouble(e -> e.value() / 2.0), "-4.5",
                Aggregates.minDouble(e -> -e.value() / 2.0), "0.5",
                Aggregates.maxDouble(e -> e.value() / 2.0), "-0.5");
        cases.forEach((function, result) -> Timeline.of(s -> s.countWindow(3, 3).aggregate(function))
                .untimed("a", -3)
                .untimed("a", -1)
                .untimed("a", -5)
                .emits("a " + result));
    }

    @Test
    void firstAndLastGoByTimestampAndThenByArrival() {
        var ends = Aggregates.<Event, Long, Long, String>combine(
                Aggregates.first(Event::value), Aggregates.last(Event::value), (first, last) -> first + ".." + last);
        Timeline.of(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).aggregate(ends))
                .element("a", 10, 1)
                .element("a", 0, 2)
                .element("a", 10, 3)
                .element("a", 0, 4)
                .element("a", 5, 5)
                .finish()
                .emits("a [0,15) 2..3");
    }

    private record Summary(long count, long sum, double mean) {}

    @Test
    void severalAtOnceAreCombinableOnlyIfAllAre() {
        Timeline.of(s -> s.countWindow(2, 2)
                        .aggregate(Aggregates.combine(
                                Aggregates.count(),
                                Aggregates.sumLong(Event::value),
                                Aggregates.mean(Event::value),
                                Summary::new)))
                .untimed("a", 1)
                .untimed("a", 2)
                .emits("a " + new Summary(2, 3, 1.5));
        assertThat(Aggregates.all(Aggregates.count(), Aggregates.mean(x -> 1))).isInstanceOf(Combinable.class);
        assertThat(Aggregates.all(Aggregates.count(), Aggregates.last(x -> 1))).isNotInstanceOf(Combinable.class);
    }
}
