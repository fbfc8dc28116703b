package io.mullion.functions;

import java.io.Serializable;

/**
 * Turns each element into any number of others.
 *
 * @param <T> the type of the elements
 * @param <O> the type of the results
 */
@FunctionalInterface
public interface FlatMapFunction<T, O> extends Serializable {
    /** Gives the element's replacements to {@code out}. */
    void flatMap(T value, Collector<O> out) throws Exception;
}
