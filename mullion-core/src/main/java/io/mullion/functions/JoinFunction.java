package io.mullion.functions;

import java.io.Serializable;

/**
 * Makes one result of two elements that share a key and a window.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
@FunctionalInterface
public interface JoinFunction<IN1, IN2, OUT> extends Serializable {
    /** Returns the result. Only in an outer join can a side be null. */
    OUT join(IN1 first, IN2 second) throws Exception;
}
