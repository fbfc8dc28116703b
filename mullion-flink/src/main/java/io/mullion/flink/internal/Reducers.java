package io.mullion.flink.internal;

import io.mullion.functions.Combinable;
import java.util.Objects;
import org.apache.flink.api.common.functions.ReduceFunction;

/** Flink's reduce functions as Mullion's. */
public final class Reducers {
    private Reducers() {}

    static <T> io.mullion.functions.ReduceFunction<T> adapt(ReduceFunction<T> function) {
        return function instanceof Combinable ? new Combining<>(function) : function::reduce;
    }

    /** Returns the user's own function. */
    static Object unwrap(ReduceFunction<?> function) {
        return function instanceof Combining<?> combining ? unwrap(combining.function) : function;
    }

    /**
     * A function of both kinds, with the promise.
     *
     * @param function the user's
     * @param <T> the type of the elements
     */
    public record Combining<T>(ReduceFunction<T> function)
            implements ReduceFunction<T>, io.mullion.functions.ReduceFunction<T>, Combinable {
        /** Refuses null. */
        public Combining {
            Objects.requireNonNull(function, "function");
        }

        @Override
        public T reduce(T a, T b) throws Exception {
            return function.reduce(a, b);
        }
    }
}
