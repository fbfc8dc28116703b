package io.mullion.flink.internal;

import io.mullion.functions.Combinable;
import java.util.Objects;
import org.apache.flink.api.common.functions.AggregateFunction;

/** Flink's aggregate functions as Mullion's. */
public final class Aggregators {
    private Aggregators() {}

    static <T, A, R> io.mullion.functions.AggregateFunction<T, A, R> adapt(AggregateFunction<T, A, R> function) {
        return function instanceof Combinable ? new Promised<>(unwrap(function)) : new Both<>(function);
    }

    /** Returns the user's own function. */
    static <T, A, R> AggregateFunction<T, A, R> unwrap(AggregateFunction<T, A, R> function) {
        return function instanceof Both<T, A, R> both ? unwrap(both.function) : function;
    }

    private static class Both<T, A, R>
            implements AggregateFunction<T, A, R>, io.mullion.functions.AggregateFunction<T, A, R> {
        private final AggregateFunction<T, A, R> function;

        Both(AggregateFunction<T, A, R> function) {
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
     * A function of both kinds, with the promise.
     *
     * @param <T> the type of the elements
     * @param <A> the type of the accumulator
     * @param <R> the type of the result
     */
    public static final class Promised<T, A, R> extends Both<T, A, R> implements Combinable {
        /** Wraps the user's function. */
        public Promised(AggregateFunction<T, A, R> function) {
            super(function);
        }
    }
}
