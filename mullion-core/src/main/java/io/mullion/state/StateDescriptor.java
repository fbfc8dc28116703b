package io.mullion.state;

import io.mullion.codec.StoredType;
import java.io.Serializable;
import java.util.Objects;

/**
 * Names a piece of state and says what it stores. Within one window definition, a name has one kind of state.
 *
 * @param <S> the kind of state
 * @param <T> the type that the state stores
 */
public abstract sealed class StateDescriptor<S extends State, T> implements Serializable
        permits ValueStateDescriptor,
                ListStateDescriptor,
                MapStateDescriptor,
                ReducingStateDescriptor,
                AggregatingStateDescriptor {
    private final String name;
    private final StoredType<?> type;

    StateDescriptor(String name, StoredType<?> type) {
        this.name = Objects.requireNonNull(name, "name");
        this.type = type;
    }

    /** Returns the state's name. */
    public final String getName() {
        return name;
    }

    /** Returns the type of the state's single values: a list's elements, a map's values, an accumulator. */
    public final StoredType<?> getStoredType() {
        return type;
    }
}
