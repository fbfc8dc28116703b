package io.mullion.sketches;

import io.mullion.codec.StoredId;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.DoubleAccessor;
import io.mullion.functions.LongAccessor;
import io.mullion.internal.aggregate.BuiltIn;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Distinct counts and quantiles. The aggregates named {@code exact...} keep every different value. The others are exact up to
 * 1,000 values, and beyond that estimate in bounded memory. All are {@link Combinable}, and every host stores them with
 * no registration.
 */
public final class Sketches {
    private Sketches() {}

    /** Counts the distinct texts, as {@link DistinctCount} does. An element whose text is null adds none. */
    public static <T> AggregateFunction<T, ?, Long> distinct(
            Accessor<? super T, ? extends @Nullable CharSequence> value) {
        Objects.requireNonNull(value, "value");
        return new Distinct<T>(
                StoredId.of("mullion.distinct"), false, (count, element) -> count.add(value.get(element)));
    }

    /** Counts the distinct whole numbers, as {@link DistinctCount} does. */
    public static <T> AggregateFunction<T, ?, Long> distinctLong(LongAccessor<? super T> value) {
        Objects.requireNonNull(value, "value");
        return new Distinct<T>(
                StoredId.of("mullion.distinctLong"), false, (count, element) -> count.add(value.get(element)));
    }

    /**
     * Gives a quantile, as {@link Quantiles} does.
     *
     * @param fraction from 0 for the least to 1 for the greatest, such as 0.99
     */
    public static <T> AggregateFunction<T, ?, Double> quantile(double fraction, DoubleAccessor<? super T> value) {
        Quantiles.requireFraction(fraction);
        return new Quantile<T>(fraction, false, Objects.requireNonNull(value, "value"));
    }

    /** Gives the {@link #quantile} of one half. */
    public static <T> AggregateFunction<T, ?, Double> median(DoubleAccessor<? super T> value) {
        return quantile(0.5, value);
    }

    /** Counts the distinct texts by their 64-bit hashes, and never estimates. See {@link DistinctCount} for the risk. */
    public static <T> AggregateFunction<T, ?, Long> exactDistinct(
            Accessor<? super T, ? extends @Nullable CharSequence> value) {
        Objects.requireNonNull(value, "value");
        return new Distinct<T>(
                StoredId.of("mullion.exactDistinct"), true, (count, element) -> count.add(value.get(element)));
    }

    /** Counts the distinct whole numbers exactly. It keeps the numbers themselves, so none can collide. */
    public static <T> AggregateFunction<T, ?, Long> exactDistinctLong(LongAccessor<? super T> value) {
        Objects.requireNonNull(value, "value");
        return new Distinct<T>(
                StoredId.of("mullion.exactDistinctLong"), true, (count, element) -> count.addWord(value.get(element)));
    }

    /**
     * Gives a quantile as {@link Quantiles} does, and never estimates.
     *
     * @param fraction from 0 for the least to 1 for the greatest, such as 0.99
     */
    public static <T> AggregateFunction<T, ?, Double> exactQuantile(double fraction, DoubleAccessor<? super T> value) {
        Quantiles.requireFraction(fraction);
        return new Quantile<T>(fraction, true, Objects.requireNonNull(value, "value"));
    }

    /** Gives the {@link #exactQuantile} of one half. */
    public static <T> AggregateFunction<T, ?, Double> exactMedian(DoubleAccessor<? super T> value) {
        return exactQuantile(0.5, value);
    }

    private interface Adder<T> extends Serializable {
        void add(DistinctCount count, T element) throws Exception;
    }

    private record Distinct<T>(StoredId storedId, boolean exact, Adder<T> adder)
            implements AggregateFunction<T, byte[], Long>, Combinable, BuiltIn {
        @Override
        public byte[] createAccumulator() {
            return (exact ? new DistinctCount(Integer.MAX_VALUE) : new DistinctCount()).bytes;
        }

        @Override
        public byte[] add(T element, byte[] accumulator) throws Exception {
            DistinctCount count = new DistinctCount(accumulator);
            adder.add(count, element);
            return count.bytes;
        }

        @Override
        public Long getResult(byte[] accumulator) {
            return new DistinctCount(accumulator).result();
        }

        @Override
        public byte[] merge(byte[] a, byte[] b) {
            DistinctCount count = new DistinctCount(a);
            count.merge(new DistinctCount(b));
            return count.bytes;
        }
    }

    private record Quantile<T>(double fraction, boolean exact, DoubleAccessor<? super T> value)
            implements AggregateFunction<T, byte[], Double>, Combinable, BuiltIn {
        @Override
        public byte[] createAccumulator() {
            return (exact ? new Quantiles(Integer.MAX_VALUE) : new Quantiles()).bytes;
        }

        @Override
        public byte[] add(T element, byte[] accumulator) throws Exception {
            Quantiles numbers = new Quantiles(accumulator);
            numbers.add(value.get(element));
            return numbers.bytes;
        }

        @Override
        public @Nullable Double getResult(byte[] accumulator) {
            return new Quantiles(accumulator).result(fraction);
        }

        @Override
        public byte[] merge(byte[] a, byte[] b) {
            Quantiles numbers = new Quantiles(a);
            numbers.merge(new Quantiles(b));
            return numbers.bytes;
        }

        @Override
        public StoredId storedId() {
            return StoredId.of(exact ? "mullion.exactQuantiles" : "mullion.quantiles");
        }
    }
}
