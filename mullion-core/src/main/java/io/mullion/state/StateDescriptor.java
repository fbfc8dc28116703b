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
public abstract sealed class StateDescriptor<S extends State, T> implements Serializable, Cloneable
        permits ValueStateDescriptor,
                ListStateDescriptor,
                MapStateDescriptor,
                ReducingStateDescriptor,
                AggregatingStateDescriptor {
    private String name;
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

    /** Describes state like this under a longer name, as a trigger needs that keeps others apart within itself. */
    @SuppressWarnings("unchecked") // A clone has the class of its original.
    public final StateDescriptor<S, T> withPrefix(String prefix) {
        try {
            var renamed = (StateDescriptor<S, T>) clone();
            renamed.name = prefix + name;
            return renamed;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
