package io.mullion.functions;

import java.io.Serializable;

/**
 * Reads a floating-point number from an element, without boxing it.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface DoubleAccessor<T> extends Serializable {
    /** Returns the number. */
    double get(T element) throws Exception;
}
