package io.mullion.process;

import io.mullion.windows.Window;

/**
 * An {@link AllWindowFunction} with {@code open} and {@code close}.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <W> the type of the window
 */
public abstract class RichAllWindowFunction<IN, OUT, W extends Window> extends AbstractRichFunction
        implements AllWindowFunction<IN, OUT, W> {
    /** For subclasses. */
    protected RichAllWindowFunction() {}
}
