package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.testkit.Timeline.window;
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
            assertThat(fold(Aggregates.average(x -> x), split, 1e100, 1, -1e100, 1))
                    .isEqualTo(0.5);
        }
        assertThat(fold(Aggregates.average(x -> x), 1, 1, Double.POSITIVE_INFINITY))
                .isInfinite();
    }

    @Test
    void noElementsHaveACountAndASumButNothingElse() throws Exception {
        var all = Aggregates.<Double>all(
                Aggregates.count(),
                Aggregates.sumDouble(x -> x),
                Aggregates.minDouble(x -> x),
                Aggregates.maxLong(Double::longValue),
                Aggregates.average(x -> x),
                Aggregates.variance(x -> x),
                Aggregates.first(x -> x));
        assertThat(fold(all, 0)).containsExactly(0L, 0.0, null, null, null, null, null);
    }

    @Test
    void wordsInPlace() {
        Map<AggregateFunction<Event, ?, ?>, Object> cases = Map.of(
                Aggregates.count(), 3L,
                Aggregates.sumLong(Event::value), -9L,
                Aggregates.minLong(e -> -e.value()), 1L,
                Aggregates.maxLong(Event::value), -1L,
                Aggregates.sumDouble(e -> e.value() / 2.0), -4.5,
                Aggregates.minDouble(e -> -e.value() / 2.0), 0.5,
                Aggregates.maxDouble(e -> e.value() / 2.0), -0.5);
        cases.forEach(AggregatesTest::countsInPlace);
    }

    @SuppressWarnings("unchecked") // Each case pairs a function with its own kind of result.
    private static <R> void countsInPlace(AggregateFunction<Event, ?, R> function, Object result) {
        timeline(s -> s.countWindow(3, 3).aggregate(function))
                .element(new Event("a", -3))
                .element(new Event("a", -1))
                .element(new Event("a", -5))
                .emits("a", GLOBAL, (R) result)
                .mayLeaveWindowsOpen()
                .verify();
    }

    @Test
    void firstAndLastGoByTimestampAndThenByArrival() {
        var ends = Aggregates.<Event, Long, Long, String>combine(
                Aggregates.first(Event::value), Aggregates.last(Event::value), (first, last) -> first + ".." + last);
        timeline(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).aggregate(ends))
                .element(new Event("a", 1), 10)
                .element(new Event("a", 2), 0)
                .element(new Event("a", 3), 10)
                .element(new Event("a", 4), 0)
                .element(new Event("a", 5), 5)
                .finish()
                .emits("a", window(0, 15), "2..3")
                .verify();
    }

    private record Summary(long count, long sum, double mean) {}

    @Test
    void severalAtOnceAreCombinableOnlyIfAllAre() {
        timeline(s -> s.countWindow(2, 2)
                        .aggregate(Aggregates.combine(
                                Aggregates.count(),
                                Aggregates.sumLong(Event::value),
                                Aggregates.average(Event::value),
                                Summary::new)))
                .element(new Event("a", 1))
                .element(new Event("a", 2))
                .emits("a", GLOBAL, new Summary(2, 3, 1.5))
                .mayLeaveWindowsOpen()
                .verify();
        assertThat(Aggregates.all(Aggregates.count(), Aggregates.average(x -> 1)))
                .isInstanceOf(Combinable.class);
        assertThat(Aggregates.all(Aggregates.count(), Aggregates.last(x -> 1))).isNotInstanceOf(Combinable.class);
    }
}
