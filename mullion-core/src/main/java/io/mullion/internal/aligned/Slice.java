package io.mullion.internal.aligned;

/**
 * A longest stretch of time whose instants all have the same windows.
 *
 * @param start its first millisecond
 * @param end the first millisecond after it
 * @param firstWindow the number of its oldest window
 * @param lastWindow the number of its newest window, which is lower than the oldest's if it has none
 * @param firstFiring the last millisecond of its oldest window, or {@code Long.MIN_VALUE} if it has none
 */
record Slice(long start, long end, long firstWindow, long lastWindow, long firstFiring) {
    /** Contains no time. */
    static final Slice NONE = new Slice(0, 0, 0, -1, Long.MIN_VALUE);

    boolean contains(long time) {
        return time >= start && time < end;
    }
}
