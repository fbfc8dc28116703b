package io.mullion.process;

import io.mullion.functions.CoGroupFunction;

/**
 * A {@link CoGroupFunction} with {@code open}, {@code close} and keyed state.
 *
 * @param <IN1> the type of the first stream's elements
 * @param <IN2> the type of the second stream's elements
 * @param <OUT> the type of the results
 */
public abstract class RichCoGroupFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoGroupFunction<IN1, IN2, OUT> {
    /** For subclasses. */
    protected RichCoGroupFunction() {}
}
