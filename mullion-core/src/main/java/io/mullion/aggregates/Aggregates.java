package io.mullion.aggregates;

import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.DoubleAccessor;
import io.mullion.functions.LongAccessor;
import io.mullion.internal.aggregate.Top;
import io.mullion.internal.aggregate.WordAggregate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * Ready-made aggregate functions. All are {@link Combinable}, except {@link #first} and {@link #last}, whose ties go by
 * arrival, and the combinations that include those.
 */
public final class Aggregates {
    private Aggregates() {}

    /** Counts the elements. */
    public static <T> AggregateFunction<T, ?, Long> count() {
        return new WordAggregate<T, Long>("mullion.count", WordAggregate.Operation.SUM, element -> 1);
    }

    /** Sums whole numbers. The sum wraps round on overflow, as {@code long} does. */
    public static <T> AggregateFunction<T, ?, Long> sumLong(LongAccessor<? super T> value) {
        return longs("mullion.sumLong", WordAggregate.Operation.SUM, value);
    }

    /** Gives the least whole number. */
    public static <T> AggregateFunction<T, ?, Long> minLong(LongAccessor<? super T> value) {
        return longs("mullion.minLong", WordAggregate.Operation.MIN, value);
    }

    /** Gives the greatest whole number. */
    public static <T> AggregateFunction<T, ?, Long> maxLong(LongAccessor<? super T> value) {
        return longs("mullion.maxLong", WordAggregate.Operation.MAX, value);
    }

    /** Sums floating-point numbers. The last bits depend on how the algorithm groups them. */
    public static <T> AggregateFunction<T, ?, Double> sumDouble(DoubleAccessor<? super T> value) {
        return doubles("mullion.sumDouble", WordAggregate.Operation.DOUBLE_SUM, value);
    }

    /** Gives the least floating-point number, or NaN if any is NaN. */
    public static <T> AggregateFunction<T, ?, Double> minDouble(DoubleAccessor<? super T> value) {
        return doubles("mullion.minDouble", WordAggregate.Operation.DOUBLE_MIN, value);
    }

    /** Gives the greatest floating-point number, or NaN if any is NaN. */
    public static <T> AggregateFunction<T, ?, Double> maxDouble(DoubleAccessor<? super T> value) {
        return doubles("mullion.maxDouble", WordAggregate.Operation.DOUBLE_MAX, value);
    }

    private static <T> WordAggregate<T, Long> longs(
            String id, WordAggregate.Operation operation, LongAccessor<? super T> value) {
        return new WordAggregate<>(id, operation, Objects.requireNonNull(value, "value"));
    }

    private static <T> WordAggregate<T, Double> doubles(
            String id, WordAggregate.Operation operation, DoubleAccessor<? super T> value) {
        Objects.requireNonNull(value, "value");
        return new WordAggregate<T, Double>(id, operation, element -> Double.doubleToRawLongBits(value.get(element)));
    }

    /** Gives the arithmetic mean, from a sum that makes up for its own rounding. */
    public static <T> AggregateFunction<T, ?, Double> average(DoubleAccessor<? super T> value) {
        return new Mean<T>(Objects.requireNonNull(value, "value"));
    }

    /** Gives the sample variance, or NaN for one element. It stays accurate for values far from zero. */
    public static <T> AggregateFunction<T, ?, Double> variance(DoubleAccessor<? super T> value) {
        return new Variance<T>(Objects.requireNonNull(value, "value"), false);
    }

    /** Gives the square root of the {@link #variance}. */
    public static <T> AggregateFunction<T, ?, Double> standardDeviation(DoubleAccessor<? super T> value) {
        return new Variance<T>(Objects.requireNonNull(value, "value"), true);
    }

    /** Gives the value of the element with the least timestamp. Of several, the one that arrived first counts. */
    public static <T, V> AggregateFunction<T, ?, V> first(Accessor<? super T, V> value) {
        return new FirstOrLast<T, V>(Objects.requireNonNull(value, "value"), false);
    }

    /** Gives the value of the element with the greatest timestamp. Of several, the one that arrived last counts. */
    public static <T, V> AggregateFunction<T, ?, V> last(Accessor<? super T, V> value) {
        return new FirstOrLast<T, V>(Objects.requireNonNull(value, "value"), true);
    }

    /**
     * Gives the {@code n} highest elements, highest first. Of elements that compare as equal, it may give any. On Flink
     * the comparator must be serializable.
     */
    public static <T> AggregateFunction<T, ?, List<T>> top(int n, Comparator<? super T> order) {
        return new Top<T>(n, order);
    }

    /** Runs any number of aggregates at once, and lists their results in the same order. */
    @SafeVarargs
    public static <T> AggregateFunction<T, ?, List<Object>> all(AggregateFunction<? super T, ?, ?>... parts) {
        List<AggregateFunction<? super T, ?, ?>> list = new ArrayList<>();
        for (AggregateFunction<? super T, ?, ?> part : parts) {
            list.add(part);
        }
        return CompositeAggregate.<T, List<Object>>of(list, results -> results);
    }

    /** Runs two aggregates at once, and makes one result of theirs, such as a record. */
    @SuppressWarnings("unchecked") // The results come in the order of the parts.
    public static <T, A, B, R> AggregateFunction<T, ?, R> combine(
            AggregateFunction<? super T, ?, A> a, AggregateFunction<? super T, ?, B> b, OfTwo<A, B, R> result) {
        Objects.requireNonNull(result, "result");
        return CompositeAggregate.<T, R>of(
                List.of(a, b), results -> result.apply((A) results.get(0), (B) results.get(1)));
    }

    /** Runs three aggregates at once, and makes one result of theirs, such as a record. */
    @SuppressWarnings("unchecked") // The results come in the order of the parts.
    public static <T, A, B, C, R> AggregateFunction<T, ?, R> combine(
            AggregateFunction<? super T, ?, A> a,
            AggregateFunction<? super T, ?, B> b,
            AggregateFunction<? super T, ?, C> c,
            OfThree<A, B, C, R> result) {
        Objects.requireNonNull(result, "result");
        return CompositeAggregate.<T, R>of(
                List.of(a, b, c), results -> result.apply((A) results.get(0), (B) results.get(1), (C) results.get(2)));
    }

    /**
     * Makes one result of two.
     *
     * @param <A> the type of the first
     * @param <B> the type of the second
     * @param <R> the type of the result
     */
    @FunctionalInterface
    public interface OfTwo<A, B, R> extends Serializable {
        /** Returns the result. */
        R apply(A a, B b) throws Exception;
    }

    /**
     * Makes one result of three.
     *
     * @param <A> the type of the first
     * @param <B> the type of the second
     * @param <C> the type of the third
     * @param <R> the type of the result
     */
    @FunctionalInterface
    public interface OfThree<A, B, C, R> extends Serializable {
        /** Returns the result. */
        R apply(A a, B b, C c) throws Exception;
    }
}
