package io.mullion.sketches;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives quantiles of numbers, interpolating between the two nearest as SQL's {@code percentile_cont} does. Up to a limit
 * it keeps the numbers and is exact. Beyond that a DDSketch gives each of the two within 1%. The least and the greatest
 * are always exact, and no result lies outside them. The result does not depend on the order of the numbers, nor on how
 * summaries with one limit were merged. Not thread-safe.
 */
public final class Quantiles extends Summary {
    /** Drops what arithmetic on a fraction leaves behind, as in {@code 99.9 / 100}. */
    private static final MathContext AS_WRITTEN = new MathContext(15);

    /** Starts with no numbers, and is exact up to 1,000 of them, equal or not. */
    public Quantiles() {
        this(empty());
    }

    /**
     * Starts with no numbers, and takes up to 24 bytes for each different one while it is exact.
     *
     * @param exactUpTo how many different numbers it keeps, however often each comes; 1,000 or more, or {@link
     *     Integer#MAX_VALUE} for all
     */
    public Quantiles(int exactUpTo) {
        this(ExactValues.empty(exactUpTo, true));
    }

    Quantiles(byte[] bytes) {
        super(bytes);
    }

    /** Adds a number. Infinities rank at the ends, and one NaN makes every result NaN. */
    public void add(double value) {
        // Adding zero turns -0.0 into 0.0.
        addWord(Double.doubleToLongBits(value + 0.0));
    }

    @Override
    void insert(long bits) {
        insert(size(), bits);
    }

    /** Adds the numbers of another, which stays as it is. */
    public void merge(Quantiles other) {
        include(other);
    }

    @Override
    byte[] sketchOf(Summary... summaries) {
        return new QuantileSketch(summaries).pack();
    }

    /**
     * Returns a quantile, or null if there are no numbers.
     *
     * @param fraction from 0 for the least to 1 for the greatest, such as 0.99
     */
    public @Nullable Double result(double fraction) {
        requireFraction(fraction);
        if (!isExact()) {
            QuantileSketch sketch = new QuantileSketch(this);
            return quantile(fraction, sketch.count(), sketch::valueAt);
        }
        if (holdsExactValues()) {
            var numbers = new RankedNumbers(bytes);
            return numbers.count() == 0 ? null : quantile(fraction, numbers.count(), numbers::valueAt);
        }
        double[] values =
                Arrays.stream(words()).mapToDouble(Double::longBitsToDouble).toArray();
        Arrays.sort(values);
        return values.length == 0 ? null : quantile(fraction, values.length, rank -> values[(int) rank]);
    }

    /** Tells whether results are exact, and no estimates. */
    public boolean isExact() {
        return sortAndCheckExact();
    }

    static void requireFraction(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new IllegalArgumentException("There is no quantile " + fraction
                    + ". Give a fraction from 0 to 1, such as 0.99 for the 99th percentile.");
        }
    }

    /** It works in decimals, so that halfway from 0.1 to 0.2 is 0.15. NaN ranks last. */
    private static double quantile(double fraction, long count, LongToDoubleFunction valueAt) {
        if (Double.isNaN(valueAt.applyAsDouble(count - 1))) {
            return Double.NaN;
        }
        BigDecimal position = Decimals.shortest(fraction).round(AS_WRITTEN).multiply(BigDecimal.valueOf(count - 1));
        long rank = position.longValue();
        BigDecimal beyond = position.subtract(BigDecimal.valueOf(rank));
        double low = valueAt.applyAsDouble(rank);
        if (beyond.signum() == 0) {
            return low;
        }
        double high = valueAt.applyAsDouble(rank + 1);
        if (Double.isInfinite(low) || Double.isInfinite(high)) {
            return low + high;
        }
        BigDecimal from = Decimals.shortest(low);
        return from.add(Decimals.shortest(high).subtract(from).multiply(beyond)).doubleValue();
    }

    /** Writes the numbers, in a form that every later release reads. */
    public void write(DataOutput out) throws IOException {
        writeBytes(out);
    }

    /** Reads exactly the bytes that {@link #write} wrote. */
    public static Quantiles read(DataInput in) throws IOException {
        return new Quantiles(readBytes(in));
    }
}
