package io.mullion.process;

import io.mullion.functions.MapFunction;

/**
 * A {@link MapFunction} with {@code open} and {@code close}. It has no keyed state.
 *
 * @param <IN> the type of the elements
 * @param <OUT> the type of the results
 */
public abstract class RichMapFunction<IN, OUT> extends AbstractRichFunction implements MapFunction<IN, OUT> {
    /** For subclasses. */
    protected RichMapFunction() {}
}
