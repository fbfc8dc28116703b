package io.mullion.process;

import io.mullion.functions.FlatJoinFunction;

/**
 * A {@link FlatJoinFunction} with {@code open}, {@code close} and keyed state.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
public abstract class RichFlatJoinFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements FlatJoinFunction<IN1, IN2, OUT> {
    /** For subclasses. */
    protected RichFlatJoinFunction() {}
}
