package io.mullion.state;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.functions.ReduceFunction;
import java.util.Objects;

/**
 * Names a {@link ReducingState}.
 *
 * @param <T> the type of the values
 */
public final class ReducingStateDescriptor<T> extends StateDescriptor<ReducingState<T>, T> {
    private final ReduceFunction<T> function;

    /** Describes a reduced value by its class. */
    public ReducingStateDescriptor(String name, ReduceFunction<T> function, Class<T> type) {
        super(name, StoredType.of(type));
        this.function = Objects.requireNonNull(function, "function");
    }

    /** Describes a reduced value by its codec. */
    public ReducingStateDescriptor(String name, ReduceFunction<T> function, Codec<T> codec) {
        super(name, StoredType.of(codec));
        this.function = Objects.requireNonNull(function, "function");
    }

    /** Returns the function that reduces the values. */
    public ReduceFunction<T> getReduceFunction() {
        return function;
    }
}
