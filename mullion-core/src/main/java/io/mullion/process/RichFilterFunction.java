package io.mullion.process;

import io.mullion.functions.FilterFunction;

/**
 * A {@link FilterFunction} with {@code open} and {@code close}. It has no keyed state.
 *
 * @param <T> the type of the elements
 */
public abstract class RichFilterFunction<T> extends AbstractRichFunction implements FilterFunction<T> {
    /** For subclasses. */
    protected RichFilterFunction() {}
}
