package io.mullion.functions;

import java.io.Serializable;

/**
 * Reads a value from an element.
 *
 * @param <T> the type of the elements
 * @param <V> the type of the value
 */
@FunctionalInterface
public interface Accessor<T, V> extends Serializable {
    /** Returns the value, which is not null. */
    V get(T element) throws Exception;
}
