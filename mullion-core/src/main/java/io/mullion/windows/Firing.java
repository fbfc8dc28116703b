package io.mullion.windows;

/**
 * One result of a window, with where it came from.
 *
 * @param key the key of the window
 * @param window the window that fired
 * @param value what the window's function gave
 * @param timing whether the window had ended
 * @param <K> the type of the key
 * @param <W> the type of the window
 * @param <R> the type of the result
 */
public record Firing<K, W extends Window, R>(K key, W window, R value, Timing timing) {
    /** Returns the timestamp that the result has downstream: the window's last millisecond. */
    public long timestamp() {
        return window.maxTimestamp();
    }
}
