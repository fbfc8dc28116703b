package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.codec.Codec;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.ReduceFunction;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;

/**
 * Tests the promise of {@link Combinable} on sample elements: order does not matter, merging the parts of any split
 * gives the result of one pass, and a merge leaves its right side alone and keeps no part of it. The function need not
 * implement {@code Combinable} yet.
 *
 * <pre>{@code
 * CombinableCheck.of(new AveragePrice(), trades).within(1e-9).verify();
 * }</pre>
 *
 * <p>It judges by results alone, so it finds only what the samples can show. Include ties, repeats and extremes.
 *
 * @param <R> the type of the results
 */
public final class CombinableCheck<R> {
    private static final int TRIALS = 200;

    private final Likeness<R> comparison = new Likeness<>();
    private final CombinableLaws<?, ?> laws;
    private long seed;

    private <T, A> CombinableCheck(AggregateFunction<? super T, A, R> function, List<T> samples) {
        if (samples.size() < 3) {
            throw new IllegalArgumentException(
                    "The check needs at least 3 samples, but has " + samples.size() + ". Give more samples.");
        }
        this.laws = new CombinableLaws<T, A>(requireNonNull(function, "function"), List.copyOf(samples), comparison);
    }

    /**
     * Prepares to check an aggregate function. If it reads timestamps, a sample's is its index.
     *
     * @param <T> the type of the elements
     * @param <R> the type of the results
     * @param function the function
     * @param samples at least three elements
     * @return the check
     */
    public static <T, R> CombinableCheck<R> of(AggregateFunction<? super T, ?, R> function, List<T> samples) {
        return new CombinableCheck<>(function, samples);
    }

    /**
     * Prepares to check a reduce function. Windows share its values only where the stream has a codec to copy them.
     *
     * @param <T> the type of the elements
     * @param function the function
     * @param codec the stream's codec
     * @param samples at least three elements
     * @return the check
     */
    public static <T> CombinableCheck<T> of(ReduceFunction<T> function, Codec<T> codec, List<T> samples) {
        return new CombinableCheck<>(
                new ReduceAsAggregate<>(requireNonNull(function, "function"), requireNonNull(codec, "codec")), samples);
    }

    /**
     * Lets floating-point numbers in results differ, also within arrays, lists, maps and records.
     *
     * @param tolerance the difference allowed, relative to the larger number, or to 1 if both are smaller
     * @return this check
     */
    public CombinableCheck<R> within(double tolerance) {
        comparison.within(tolerance);
        return this;
    }

    /**
     * Compares results by this test, in place of {@code equals} and any tolerance.
     *
     * @param same is given two results that are not null
     * @return this check
     */
    public CombinableCheck<R> comparingBy(BiPredicate<? super R, ? super R> same) {
        comparison.comparingBy(same);
        return this;
    }

    /**
     * Tries other selections, orders and splits. The same seed always tries the same, and the default is 0.
     *
     * @param seed any number
     * @return this check
     */
    public CombinableCheck<R> seed(long seed) {
        this.seed = seed;
        return this;
    }

    /**
     * Runs the check.
     *
     * @throws AssertionError if the promise is broken, with a counterexample from which no element can be dropped
     */
    public void verify() {
        Random random = new Random(seed);
        for (int trial = 1; trial <= TRIALS; trial++) {
            // Sizes grow by a constant factor up to all the samples, so most trials are cheap.
            int size = (int) Math.round(Math.pow(laws.samples(), (double) trial / TRIALS));
            SampleSplit split = SampleSplit.random(laws.samples(), size, random);
            for (CombinableLaws.Law law : laws.all()) {
                CombinableLaws.Violation violation = laws.violationOf(law, split);
                if (violation != null) {
                    throw failure(shrink(law, split, violation));
                }
            }
            CombinableLaws.Violation change = laws.findChangedSample(split);
            if (change != null) {
                throw failure(change);
            }
        }
    }

    private AssertionError failure(CombinableLaws.Violation violation) {
        return new AssertionError(
                "The function is not combinable (seed " + seed + "): " + violation.text(), violation.cause());
    }

    /** Drops ever shorter runs of elements for as long as the law stays broken. */
    private CombinableLaws.Violation shrink(
            CombinableLaws.Law law, SampleSplit split, CombinableLaws.Violation violation) {
        for (int run = split.size(); run > 0 && violation.repeatable(); ) {
            int before = split.size();
            for (int from = 0; from < split.size() && violation.repeatable(); ) {
                SampleSplit smaller = split.without(from, run);
                CombinableLaws.Violation still = laws.violationOf(law, smaller);
                if (still == null) {
                    from += run;
                } else {
                    split = smaller;
                    violation = still;
                }
            }
            run = split.size() < before ? run : run / 2;
        }
        return violation;
    }
}
