package io.mullion.evictors;

import io.mullion.internal.util.Times;

/**
 * An element with its timestamp, if it has one.
 *
 * @param <T> the type of the element
 */
public final class TimestampedValue<T> {
    private final T value;
    private final long timestamp;

    /** Wraps an element that has no timestamp. */
    public TimestampedValue(T value) {
        this(value, Times.NONE);
    }

    /** Wraps an element and its timestamp. */
    public TimestampedValue(T value, long timestamp) {
        this.value = value;
        this.timestamp = timestamp;
    }

    /** Returns the element. */
    public T getValue() {
        return value;
    }

    /** Returns the timestamp, or {@code Long.MIN_VALUE} if there is none. */
    public long getTimestamp() {
        return timestamp;
    }

    /** Tells whether the element has a timestamp. */
    public boolean hasTimestamp() {
        return timestamp != Times.NONE;
    }
}
