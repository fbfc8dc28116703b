package io.mullion.process;

import io.mullion.functions.FlatMapFunction;

/**
 * A {@link FlatMapFunction} with {@code open} and {@code close}. It has no keyed state.
 *
 * @param <IN> the type of the elements
 * @param <OUT> the type of the results
 */
public abstract class RichFlatMapFunction<IN, OUT> extends AbstractRichFunction implements FlatMapFunction<IN, OUT> {
    /** For subclasses. */
    protected RichFlatMapFunction() {}
}
