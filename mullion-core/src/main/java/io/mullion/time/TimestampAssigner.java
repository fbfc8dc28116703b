package io.mullion.time;

import io.mullion.internal.util.Times;

/**
 * Gives each element its event time.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface TimestampAssigner<T> {
    /** The timestamp of an element that has none. */
    long NO_TIMESTAMP = Times.NONE;

    /** Returns milliseconds since 1970. {@code recordTimestamp} is the timestamp so far, or {@link #NO_TIMESTAMP}. */
    long extractTimestamp(T element, long recordTimestamp) throws Exception;
}
