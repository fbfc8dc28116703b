package io.mullion.flink.internal;

import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.Objects;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.jspecify.annotations.Nullable;

/**
 * The window function of a definition: Flink's, Mullion's or none.
 *
 * @param flinkFunction Flink's, of either kind, or null
 * @param mullionFunction Mullion's, or null
 * @param <X> what it is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of Mullion's windows
 */
public record WindowFunctionSpec<X, R, K, W extends Window>(
        @Nullable Function flinkFunction,
        io.mullion.process.@Nullable ProcessWindowFunction<X, R, K, W> mullionFunction)
        implements Serializable {
    /** There is no window function, so the reduced or aggregated values are the results. */
    public static <X, K, W extends Window> WindowFunctionSpec<X, X, K, W> none() {
        return new WindowFunctionSpec<>(null, null);
    }

    /** Takes Flink's window function. */
    public static <X, R, K, W extends Window> WindowFunctionSpec<X, R, K, W> of(WindowFunction<X, R, K, ?> function) {
        return new WindowFunctionSpec<>(Objects.requireNonNull(function, "function"), null);
    }

    /** Takes Flink's process function. */
    public static <X, R, K, W extends Window> WindowFunctionSpec<X, R, K, W> of(
            ProcessWindowFunction<X, R, K, ?> function) {
        return new WindowFunctionSpec<>(Objects.requireNonNull(function, "function"), null);
    }

    /** Takes Mullion's process function. */
    public static <X, R, K, W extends Window> WindowFunctionSpec<X, R, K, W> of(
            io.mullion.process.ProcessWindowFunction<X, R, K, W> function) {
        return new WindowFunctionSpec<>(null, Objects.requireNonNull(function, "function"));
    }

    /** Returns the type of the results, which may be missing. */
    @SuppressWarnings("unchecked") // Without a function, X is R.
    public TypeInformation<R> resultType(TypeInformation<X> valueType) {
        if (flinkFunction != null) {
            return TypeHints.result(
                    flinkFunction,
                    flinkFunction instanceof WindowFunction ? WindowFunction.class : ProcessWindowFunction.class,
                    1,
                    valueType);
        }
        return mullionFunction == null
                ? (TypeInformation<R>) valueType
                : TypeHints.result(mullionFunction, io.mullion.process.ProcessWindowFunction.class, 1, valueType);
    }

    /** Returns the function as the engine calls it, or null. */
    io.mullion.process.@Nullable ProcessWindowFunction<X, R, K, W> adapt(
            WindowFunctionAdapter.StateAndOutput stateAndOutput) {
        return flinkFunction != null ? new WindowFunctionAdapter<>(flinkFunction, stateAndOutput) : mullionFunction;
    }
}
