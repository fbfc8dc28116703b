package io.mullion.internal.heap;

/**
 * The most that all the windows of a job may keep on the heap.
 *
 * @param liveKeys the keys with state
 * @param bufferedElements the entries of all logs
 */
public record Caps(long liveKeys, long bufferedElements) {
    /** Allows anything. */
    public static final Caps NONE = new Caps(Long.MAX_VALUE, Long.MAX_VALUE);

    /** Tells whether there is a cap. A record's own {@code equals} would load dozens of classes at each start. */
    public boolean limitAnything() {
        return liveKeys != NONE.liveKeys || bufferedElements != NONE.bufferedElements;
    }
}
