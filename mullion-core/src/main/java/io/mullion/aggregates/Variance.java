package io.mullion.aggregates;

import io.mullion.codec.StoredId;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.DoubleAccessor;
import io.mullion.internal.aggregate.BuiltIn;
import org.jspecify.annotations.Nullable;

/**
 * The sample variance or its root. The accumulator is the count, the first value, the mean's distance from that value,
 * and the sum of squared distances from the mean (Welford's method, and Chan's to merge). Measuring from the first value
 * keeps the mean's digits where the values are large and close together.
 */
record Variance<T>(DoubleAccessor<? super T> value, boolean root)
        implements AggregateFunction<T, double[], Double>, Combinable, BuiltIn {
    private static final int COUNT = 0;
    private static final int ORIGIN = 1;
    private static final int MEAN = 2;
    private static final int SQUARES = 3;

    @Override
    public double[] createAccumulator() {
        return new double[4];
    }

    @Override
    public double[] add(T element, double[] accumulator) throws Exception {
        double x = value.get(element);
        if (accumulator[COUNT]++ == 0) {
            accumulator[ORIGIN] = x;
        }
        x -= accumulator[ORIGIN];
        double distance = x - accumulator[MEAN];
        accumulator[MEAN] += distance / accumulator[COUNT];
        accumulator[SQUARES] += distance * (x - accumulator[MEAN]);
        return accumulator;
    }

    @Override
    public @Nullable Double getResult(double[] accumulator) {
        if (accumulator[COUNT] == 0) {
            return null;
        }
        double variance = accumulator[COUNT] == 1 ? Double.NaN : accumulator[SQUARES] / (accumulator[COUNT] - 1);
        return root ? Math.sqrt(variance) : variance;
    }

    @Override
    public double[] merge(double[] a, double[] b) {
        if (a[COUNT] == 0) {
            System.arraycopy(b, 0, a, 0, b.length);
        } else if (b[COUNT] > 0) {
            double count = a[COUNT] + b[COUNT];
            double distance = (b[ORIGIN] - a[ORIGIN]) + (b[MEAN] - a[MEAN]);
            a[SQUARES] += b[SQUARES] + distance * distance * (a[COUNT] * b[COUNT] / count);
            a[MEAN] += distance * (b[COUNT] / count);
            a[COUNT] = count;
        }
        return a;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.variance");
    }
}
