package io.mullion.process;

import io.mullion.functions.JoinFunction;

/**
 * A {@link JoinFunction} with {@code open}, {@code close} and keyed state.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
public abstract class RichJoinFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements JoinFunction<IN1, IN2, OUT> {
    /** For subclasses. */
    protected RichJoinFunction() {}
}
