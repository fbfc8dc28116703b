package io.mullion.functions;

import java.io.Serializable;

/**
 * Reads a whole number from an element, without boxing it.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface LongAccessor<T> extends Serializable {
    /** Returns the number. */
    long get(T element) throws Exception;
}
