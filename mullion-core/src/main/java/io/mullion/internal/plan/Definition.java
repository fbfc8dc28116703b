package io.mullion.internal.plan;

import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole window definition. It is immutable, and any host can run it.
 *
 * @param windowing how elements are grouped, and when the groups fire
 * @param reduction what is done with the elements first
 * @param function the window function, or null if the reduction's values are the results
 * @param <T> the type of the elements
 * @param <X> what the window function is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public record Definition<T, X, R, K, W extends Window>(
        Windowing<T, W> windowing,
        Reduction<T, X> reduction,
        @Nullable ProcessWindowFunction<X, R, K, W> function) implements Serializable {
    /** Refuses a default trigger that cannot merge, which until now could still have been replaced, and a fill without a value. */
    public Definition {
        windowing.requireMergingTrigger();
        if (windowing.policy().fill() && reduction instanceof Reduction.Reduce) {
            throw new UnsupportedOperationException("A reduce function has no value for an empty window. To fill"
                    + " windows, use aggregate, apply or process.");
        }
    }

    /** Lists the functions that compute the results. Lists within it hold the parts of built-in ones. */
    public List<?> functions() {
        Object first = reduction instanceof Reduction.Aggregate<?, ?, ?> aggregate
                ? aggregate.function()
                : reduction instanceof Reduction.Reduce<?> reduce ? reduce.function() : List.of();
        return List.of(withParts(first), function == null ? List.of() : WindowFunctions.unwrap(function));
    }

    private static Object withParts(Object function) {
        return function instanceof BuiltIn builtIn
                ? List.of(
                        function,
                        builtIn.parts().stream().map(Definition::withParts).toList())
                : function;
    }
}
