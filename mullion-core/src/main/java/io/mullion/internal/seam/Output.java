package io.mullion.internal.seam;

import io.mullion.functions.OutputTag;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;

/**
 * Takes what a window definition emits.
 *
 * @param <K> the type of the key
 * @param <W> the type of the windows
 * @param <R> the type of the results
 */
public interface Output<K, W extends Window, R> {
    /** Takes a result. Its timestamp is the window's last millisecond. */
    void result(K key, W window, Timing timing, R value) throws Exception;

    /** Takes a value of a side output. */
    <X> void side(OutputTag<X> tag, X value, long timestamp) throws Exception;
}
