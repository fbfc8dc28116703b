package io.mullion.state;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;

/**
 * Names a {@link ValueState}.
 *
 * @param <T> the type of the value
 */
public final class ValueStateDescriptor<T> extends StateDescriptor<ValueState<T>, T> {
    /** Describes a value by its class. */
    public ValueStateDescriptor(String name, Class<T> type) {
        super(name, StoredType.of(type));
    }

    /** Describes a value by its codec. */
    public ValueStateDescriptor(String name, Codec<T> codec) {
        super(name, StoredType.of(codec));
    }
}
