package io.mullion.aggregates;

import io.mullion.codec.StoredId;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.DoubleAccessor;
import io.mullion.internal.aggregate.BuiltIn;
import org.jspecify.annotations.Nullable;

/** The mean. The accumulator is the count, the sum, and what rounding has taken from the sum (Neumaier's method). */
record Mean<T>(DoubleAccessor<? super T> value) implements AggregateFunction<T, double[], Double>, Combinable, BuiltIn {
    private static final int COUNT = 0;
    private static final int SUM = 1;
    private static final int LOST = 2;

    @Override
    public double[] createAccumulator() {
        return new double[3];
    }

    @Override
    public double[] add(T element, double[] accumulator) throws Exception {
        addToSum(accumulator, value.get(element));
        accumulator[COUNT]++;
        return accumulator;
    }

    private static void addToSum(double[] accumulator, double x) {
        double before = accumulator[SUM];
        double sum = before + x;
        accumulator[LOST] += Math.abs(before) >= Math.abs(x) ? before - sum + x : x - sum + before;
        accumulator[SUM] = sum;
    }

    @Override
    public @Nullable Double getResult(double[] accumulator) {
        if (accumulator[COUNT] == 0) {
            return null;
        }
        double sum = accumulator[SUM];
        return (Double.isFinite(sum) ? sum + accumulator[LOST] : sum) / accumulator[COUNT];
    }

    @Override
    public double[] merge(double[] a, double[] b) {
        addToSum(a, b[SUM]);
        a[LOST] += b[LOST];
        a[COUNT] += b[COUNT];
        return a;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.average");
    }
}
