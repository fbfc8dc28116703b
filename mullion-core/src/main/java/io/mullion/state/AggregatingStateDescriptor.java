package io.mullion.state;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.functions.AggregateFunction;
import java.util.Objects;

/**
 * Names an {@link AggregatingState}.
 *
 * @param <IN> the type of what is added
 * @param <ACC> the type of the accumulator
 * @param <OUT> the type of the aggregate's result
 */
public final class AggregatingStateDescriptor<IN, ACC, OUT> extends StateDescriptor<AggregatingState<IN, OUT>, ACC> {
    private final AggregateFunction<IN, ACC, OUT> function;

    /** Describes an aggregate by the class of its accumulator. */
    public AggregatingStateDescriptor(String name, AggregateFunction<IN, ACC, OUT> function, Class<ACC> type) {
        super(name, StoredType.of(type));
        this.function = Objects.requireNonNull(function, "function");
    }

    /** Describes an aggregate by the codec of its accumulator. */
    public AggregatingStateDescriptor(String name, AggregateFunction<IN, ACC, OUT> function, Codec<ACC> codec) {
        super(name, StoredType.of(codec));
        this.function = Objects.requireNonNull(function, "function");
    }

    /** Returns the function that folds the values. */
    public AggregateFunction<IN, ACC, OUT> getAggregateFunction() {
        return function;
    }
}
