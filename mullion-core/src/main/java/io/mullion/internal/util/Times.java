package io.mullion.internal.util;

import java.time.Duration;
import java.util.Objects;

/** Arithmetic on milliseconds that never wraps round, and the checks on durations that users give. */
public final class Times {
    /** The timestamp of an element that has none. */
    public static final long NONE = Long.MIN_VALUE;

    private Times() {}

    /** Returns {@code a + b}, or the limit of {@code long} that the sum would pass. */
    public static long plus(long a, long b) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) {
            return a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }

    /** Returns the last millisecond of the interval that holds a time, where intervals start at multiples of their length. */
    public static long lastOfInterval(long time, long interval) {
        return plus(time, interval - 1 - Math.floorMod(time, interval));
    }

    /** Cuts a duration down to whole milliseconds. {@code what} names it in a refusal. */
    public static long millis(Duration duration, String what) {
        Objects.requireNonNull(duration, what);
        try {
            return duration.toMillis();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    what + " is " + duration + ", which does not fit 64 bits of milliseconds. Use a shorter one.", e);
        }
    }

    /** As {@link #millis}, refusing less than one millisecond. */
    public static long positive(Duration duration, String what) {
        long millis = millis(duration, what);
        if (millis <= 0) {
            throw new IllegalArgumentException(what + " is " + show(millis) + ". Make it at least 1ms.");
        }
        return millis;
    }

    /** As {@link #millis}, refusing a negative duration. */
    public static long notNegative(Duration duration, String what) {
        long millis = millis(duration, what);
        if (millis < 0) {
            throw new IllegalArgumentException(what + " is " + show(millis) + ". Make it zero or more.");
        }
        return millis;
    }

    /** Refuses an element that has no timestamp, where event time needs one. */
    public static long required(long timestamp) {
        if (timestamp == NONE) {
            throw new IllegalArgumentException("The element has no timestamp (Long.MIN_VALUE marks none), but its"
                    + " windows or their expiry are in event time. Give the input a WatermarkStrategy with a timestamp assigner,"
                    + " push the element with a timestamp, or use processing-time windows.");
        }
        return timestamp;
    }

    /** Returns the end of a window of this length, refusing one beyond the range of {@code long}. */
    public static long end(long start, long length) {
        if (start > Long.MAX_VALUE - length) {
            throw outOfRange(start);
        }
        return start + length;
    }

    /** The refusal of a time whose window would begin or end outside the range of {@code long}. */
    public static IllegalArgumentException outOfRange(long time) {
        return new IllegalArgumentException("A window around the time " + time + " would reach past the range of a"
                + " 64-bit number. Check that timestamps are in milliseconds. Results of global and count windows"
                + " have the timestamp Long.MAX_VALUE: assign them new ones before a time window or an expiry.");
    }

    /** Writes milliseconds in the largest unit that divides them, such as {@code 90s} or {@code 2h}. */
    public static String show(long millis) {
        long[] lengths = {86_400_000, 3_600_000, 60_000, 1_000};
        for (int i = 0; i < lengths.length && millis != 0; i++) {
            if (millis % lengths[i] == 0) {
                return Long.toString(millis / lengths[i]) + "dhms".charAt(i);
            }
        }
        return millis + "ms";
    }
}
