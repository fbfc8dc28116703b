package io.mullion.process;

import io.mullion.windows.Window;

/**
 * A {@link WindowFunction} with {@code open} and {@code close}.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <KEY> the type of the key
 * @param <W> the type of the window
 */
public abstract class RichWindowFunction<IN, OUT, KEY, W extends Window> extends AbstractRichFunction
        implements WindowFunction<IN, OUT, KEY, W> {
    /** For subclasses. */
    protected RichWindowFunction() {}
}
