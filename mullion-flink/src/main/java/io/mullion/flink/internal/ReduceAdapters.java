package io.mullion.flink.internal;

import io.mullion.functions.Combinable;
import java.util.Objects;
import org.apache.flink.api.common.functions.ReduceFunction;

/** Adapts Flink's reduce functions to Mullion's interface. */
public final class ReduceAdapters {
    private ReduceAdapters() {}

    static <T> io.mullion.functions.ReduceFunction<T> adapt(ReduceFunction<T> function) {
        return function instanceof Combinable ? new CombinableAdapter<>(function) : function::reduce;
    }

    /** Returns the user's own function. */
    static Object unwrap(ReduceFunction<?> function) {
        return function instanceof CombinableAdapter<?> adapter ? unwrap(adapter.function) : function;
    }

    /**
     * A function that implements both Flink's interface and Mullion's, and is marked as {@link Combinable}.
     *
     * @param function the user's
     * @param <T> the type of the elements
     */
    public record CombinableAdapter<T>(ReduceFunction<T> function)
            implements ReduceFunction<T>, io.mullion.functions.ReduceFunction<T>, Combinable {
        /** Refuses null. */
        public CombinableAdapter {
            Objects.requireNonNull(function, "function");
        }

        @Override
        public T reduce(T a, T b) throws Exception {
            return function.reduce(a, b);
        }
    }
}
