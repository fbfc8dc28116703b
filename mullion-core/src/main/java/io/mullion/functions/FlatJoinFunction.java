package io.mullion.functions;

import java.io.Serializable;

/**
 * Makes any number of results of two elements that share a key and a window.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
@FunctionalInterface
public interface FlatJoinFunction<IN1, IN2, OUT> extends Serializable {
    /** Gives the results to {@code out}. Only in an outer join can a side be null. */
    void join(IN1 first, IN2 second, Collector<OUT> out) throws Exception;
}
