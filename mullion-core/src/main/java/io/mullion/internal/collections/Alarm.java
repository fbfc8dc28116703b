package io.mullion.internal.collections;

import io.mullion.internal.util.Times;

/**
 * A key's place in the queue of one kind of time.
 *
 * @param time when it is woken, or {@link Times#NONE}
 * @param order sorts the keys with the same time. It is not negative
 */
public record Alarm(long time, long order) {
    /** The place of a key that is not in the queue. */
    public static final Alarm NONE = new Alarm(Times.NONE, 0);
}
