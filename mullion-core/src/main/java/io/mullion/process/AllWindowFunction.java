package io.mullion.process;

import io.mullion.functions.Collector;
import io.mullion.windows.Window;
import java.io.Serializable;

/**
 * Computes the results of a window that has no key.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <W> the type of the window
 */
@FunctionalInterface
public interface AllWindowFunction<IN, OUT, W extends Window> extends Serializable {
    /** Gives the window's results to {@code out}. The elements are in order of arrival. */
    void apply(W window, Iterable<IN> values, Collector<OUT> out) throws Exception;
}
