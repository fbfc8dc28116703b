package io.mullion.flink.internal;

import io.mullion.codec.StoredType;
import io.mullion.functions.Accessor;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.TrailingAssigner;
import io.mullion.windows.TrailingResult;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.MissingTypeInfo;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.jspecify.annotations.Nullable;

/**
 * What is done with the elements before the window function sees them, with Flink's types.
 *
 * @param reduction the reduction as the engine takes it, still without codecs
 * @param accumulatorType the type of the accumulator of a user's aggregate, or null
 * @param valueType the type of what the window function is given, which may be missing
 * @param <T> the type of the elements
 * @param <X> what the window function is given
 */
public record ReductionSpec<T, X>(
        Reduction<T, X> reduction, @Nullable TypeInformation<?> accumulatorType, TypeInformation<X> valueType) {
    /** Keeps the elements. */
    public static <T> ReductionSpec<T, T> none(KeyedStream<T, ?> input) {
        return new ReductionSpec<>(new Reduction.None<>(), null, input.getType());
    }

    /** Reduces the elements. */
    public static <T> ReductionSpec<T, T> reduce(ReduceFunction<T> function, KeyedStream<T, ?> input) {
        check(ReduceAdapters.unwrap(function), input);
        return new ReductionSpec<>(new Reduction.Reduce<>(ReduceAdapters.adapt(function)), null, input.getType());
    }

    /** Gives a function all elements of each trailing window. */
    @SuppressWarnings("unchecked") // No such value is stored or sent.
    public static <T, X> ReductionSpec<T, X> ofAllElements(
            Accessor<? super List<T>, X> function, KeyedStream<T, ?> input) {
        check(function, input);
        return new ReductionSpec<>(
                TrailingAssigner.<T, X>applying(function), Types.VOID, (TypeInformation<X>) Types.VOID);
    }

    /** Returns this reduction for trailing windows. Only their map function sees its results. */
    @SuppressWarnings("unchecked") // No such result is stored or sent.
    public ReductionSpec<T, TrailingResult<T, X>> trailing() {
        return new ReductionSpec<>(
                TrailingAssigner.gathering(reduction), accumulatorType, (TypeInformation<TrailingResult<T, X>>)
                        (TypeInformation<?>) Types.VOID);
    }

    /** Aggregates the elements by Flink's function. */
    public static <T, X> ReductionSpec<T, X> aggregate(
            AggregateFunction<? super T, ?, X> function,
            KeyedStream<T, ?> input,
            @Nullable TypeInformation<?> accumulatorType) {
        Object own = AggregateAdapters.unwrap(function);
        return aggregate(AggregateAdapters.adapt(function), own, AggregateFunction.class, input, accumulatorType);
    }

    /** Aggregates the elements by Mullion's function. */
    public static <T, X> ReductionSpec<T, X> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, X> function,
            KeyedStream<T, ?> input,
            @Nullable TypeInformation<?> accumulatorType) {
        return aggregate(function, function, io.mullion.functions.AggregateFunction.class, input, accumulatorType);
    }

    private static <T, A, X> ReductionSpec<T, X> aggregate(
            io.mullion.functions.AggregateFunction<? super T, A, X> function,
            Object own,
            Class<?> kind,
            KeyedStream<T, ?> input,
            @Nullable TypeInformation<?> given) {
        check(own, input);
        TypeInformation<?> accumulatorType = own instanceof BuiltIn
                ? null
                : given != null ? given : TypeHints.argument(own, kind, 1, input.getType());
        if (accumulatorType instanceof MissingTypeInfo missing) {
            throw new IllegalArgumentException(
                    "Flink cannot tell the type of the accumulator of "
                            + own.getClass().getName() + ". Give it with accumulatorType, before aggregate.",
                    missing.getTypeException());
        }
        TypeInformation<X> valueType = own instanceof BuiltIn builtIn
                ? typeOf(builtIn, input)
                : TypeHints.result(own, kind, 2, input.getType());
        return new ReductionSpec<>(
                new Reduction.Aggregate<T, A, X>(function, StoredType.unknown()), accumulatorType, valueType);
    }

    @SuppressWarnings("unchecked") // It is the type of this aggregate's results.
    private static <X> TypeInformation<X> typeOf(BuiltIn aggregate, KeyedStream<?, ?> input) {
        return (TypeInformation<X>) BuiltInTypes.result(aggregate, input.getType());
    }

    private static void check(Object function, KeyedStream<?, ?> input) {
        if (Objects.requireNonNull(function, "function") instanceof RichFunction) {
            throw new UnsupportedOperationException(Reduction.NOT_RICH);
        }
        OperatorSpec.clean(function, input.getExecutionConfig());
    }
}
