package io.mullion.flink.internal;

import io.mullion.functions.Combinable;
import java.util.Objects;
import org.apache.flink.api.common.functions.AggregateFunction;

/** Adapts Flink's aggregate functions to Mullion's interface. */
public final class AggregateAdapters {
    private AggregateAdapters() {}

    static <T, A, R> io.mullion.functions.AggregateFunction<T, A, R> adapt(AggregateFunction<T, A, R> function) {
        return function instanceof Combinable ? new CombinableAdapter<>(unwrap(function)) : new Adapter<>(function);
    }

    /** Returns the user's own function. */
    static <T, A, R> AggregateFunction<T, A, R> unwrap(AggregateFunction<T, A, R> function) {
        return function instanceof Adapter<T, A, R> adapter ? unwrap(adapter.function) : function;
    }

    private static class Adapter<T, A, R>
            implements AggregateFunction<T, A, R>, io.mullion.functions.AggregateFunction<T, A, R> {
        private final AggregateFunction<T, A, R> function;

        Adapter(AggregateFunction<T, A, R> function) {
            this.function = Objects.requireNonNull(function, "function");
        }

        @Override
        public A createAccumulator() {
            return function.createAccumulator();
        }

        @Override
        public A add(T value, A accumulator) {
            return function.add(value, accumulator);
        }

        @Override
        public R getResult(A accumulator) {
            return function.getResult(accumulator);
        }

        @Override
        public A merge(A a, A b) {
            return function.merge(a, b);
        }
    }

    /**
     * A function that implements both Flink's interface and Mullion's, and is marked as {@link Combinable}.
     *
     * @param <T> the type of the elements
     * @param <A> the type of the accumulator
     * @param <R> the type of the result
     */
    public static final class CombinableAdapter<T, A, R> extends Adapter<T, A, R> implements Combinable {
        /** Wraps the user's function. */
        public CombinableAdapter(AggregateFunction<T, A, R> function) {
            super(function);
        }
    }
}
