package io.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.sketches.Sketches;
import io.mullion.testkit.CombinableCheck;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The built-in aggregates and the sketches keep their promise to be combinable. */
class PromisesTest {
    private static final List<Long> WHOLE = LongStream.concat(
                    LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, 0), new Random(1).longs(40, -9, 10))
            .boxed()
            .toList();

    private static final List<Double> REAL =
            new Random(2).doubles(40, -1000, 1000).boxed().toList();

    private static <T, R> CombinableCheck<R> promise(AggregateFunction<T, ?, R> function, List<T> samples) {
        assertThat(function).isInstanceOf(Combinable.class);
        return CombinableCheck.of(function, samples);
    }

    @Test
    void exactAggregates() {
        List.<AggregateFunction<Long, ?, ?>>of(
                        Aggregates.count(),
                        Aggregates.sumLong(n -> n),
                        Aggregates.minLong(n -> n),
                        Aggregates.maxLong(n -> n),
                        Aggregates.top(3, Comparator.<Long>naturalOrder()),
                        Aggregates.all(Aggregates.count(), Aggregates.top(2, Comparator.<Long>reverseOrder())))
                .forEach(function -> promise(function, WHOLE).verify());
        List<Double> odd = List.of(0.0, -0.0, 1.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        for (List<Double> samples : List.of(REAL, odd)) {
            promise(Aggregates.minDouble(x -> x), samples).verify();
            promise(Aggregates.maxDouble(x -> x), samples).verify();
        }
    }

    @Test
    void aggregatesThatRound() {
        List<Double> farFromZero = REAL.stream().map(x -> x + 1e14).toList();
        List<Double> odd = List.of(0.0, 1.0, 2.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        for (List<Double> samples : List.of(REAL, farFromZero, odd)) {
            List.<AggregateFunction<Double, ?, ?>>of(
                            Aggregates.sumDouble(x -> x),
                            Aggregates.average(x -> x),
                            Aggregates.variance(x -> x),
                            Aggregates.standardDeviation(x -> x),
                            Aggregates.combine(Aggregates.count(), Aggregates.<Double>average(x -> x), List::of))
                    .forEach(
                            function -> promise(function, samples).within(1e-11).verify());
        }
    }

    /** There are more samples than a sketch keeps exactly, so parts on either side of that limit are merged. */
    @Test
    void sketches() {
        List<Long> many = new Random(3).longs(2_400, -5_000, 5_000).boxed().toList();
        promise(Sketches.distinctLong(n -> n), many).verify();
        promise(Sketches.distinct(n -> "user " + n), many).verify();
        promise(Sketches.median(n -> n / 7.0), many).verify();
        promise(Sketches.quantile(0.99, n -> Math.exp(n / 500.0)), many).verify();
        promise(Sketches.exactDistinctLong(n -> n), many).verify();
        promise(Sketches.exactDistinct(n -> "user " + n), many).verify();
        promise(Sketches.exactMedian(n -> n / 7.0), many).verify();
    }
}
