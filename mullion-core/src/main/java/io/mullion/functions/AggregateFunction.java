package io.mullion.functions;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Folds elements into an accumulator, and gives a result from it. Implement {@link Combinable} too where its promise
 * holds: overlapping windows then share their work.
 *
 * @param <IN> the type of the elements
 * @param <ACC> the type of the accumulator
 * @param <OUT> the type of the result
 */
public interface AggregateFunction<IN, ACC, OUT> extends Serializable {
    /** Returns a new accumulator that holds no element. */
    ACC createAccumulator() throws Exception;

    /** Adds an element, and returns the accumulator: the given one, changed, or a new one. */
    ACC add(IN value, ACC accumulator) throws Exception;

    /** Returns the result, or null if there is none to emit. */
    @Nullable
    OUT getResult(ACC accumulator) throws Exception;

    /** Returns the accumulator of the elements of both. Unless the function is combinable, only sessions call this. */
    ACC merge(ACC a, ACC b) throws Exception;
}
