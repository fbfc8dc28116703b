package io.mullion.functions;

import java.io.Serializable;

/**
 * Turns each element into another.
 *
 * @param <T> the type of the elements
 * @param <O> the type of the results
 */
@FunctionalInterface
public interface MapFunction<T, O> extends Serializable {
    /** Returns the element's replacement, which is not null. */
    O map(T value) throws Exception;
}
