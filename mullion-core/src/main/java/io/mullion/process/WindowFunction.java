package io.mullion.process;

import io.mullion.functions.Collector;
import io.mullion.windows.Window;
import java.io.Serializable;

/**
 * Computes the results of a window from its contents.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <KEY> the type of the key
 * @param <W> the type of the window
 */
@FunctionalInterface
public interface WindowFunction<IN, OUT, KEY, W extends Window> extends Serializable {
    /** Gives the window's results to {@code out}. The elements are in order of arrival. */
    void apply(KEY key, W window, Iterable<IN> input, Collector<OUT> out) throws Exception;
}
