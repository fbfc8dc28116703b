package io.mullion.functions;

import java.io.Serializable;

/**
 * Computes the results of a window from the elements of two streams.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
@FunctionalInterface
public interface CoGroupFunction<IN1, IN2, OUT> extends Serializable {
    /** Gives the results to {@code out}. Each side is in order of arrival, and may be empty. */
    void coGroup(Iterable<IN1> first, Iterable<IN2> second, Collector<OUT> out) throws Exception;
}
