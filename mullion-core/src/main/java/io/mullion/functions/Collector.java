package io.mullion.functions;

/**
 * Takes the results of a function. It is valid only during the call that it was given to.
 *
 * @param <T> the type of the results
 */
@FunctionalInterface
public interface Collector<T> {
    /** Passes a result on. It must not be null. */
    void collect(T record);

    /** Does nothing: the job owns the collector. */
    default void close() {}
}
