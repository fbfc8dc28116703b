package io.mullion.functions;

import java.io.Serializable;

/**
 * Chooses the elements to keep.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface FilterFunction<T> extends Serializable {
    /** Tells whether to keep the element. */
    boolean filter(T value) throws Exception;
}
