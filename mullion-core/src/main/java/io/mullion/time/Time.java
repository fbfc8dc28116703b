package io.mullion.time;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Flink 1.18's way to write a duration, as in {@code Time.seconds(60)}. */
public final class Time {
    private Time() {}

    /** Returns this many of a unit. */
    public static Duration of(long size, TimeUnit unit) {
        return Duration.of(size, unit.toChronoUnit());
    }

    /** Returns this many milliseconds. */
    public static Duration milliseconds(long milliseconds) {
        return Duration.ofMillis(milliseconds);
    }

    /** Returns this many seconds. */
    public static Duration seconds(long seconds) {
        return Duration.ofSeconds(seconds);
    }

    /** Returns this many minutes. */
    public static Duration minutes(long minutes) {
        return Duration.ofMinutes(minutes);
    }

    /** Returns this many hours. */
    public static Duration hours(long hours) {
        return Duration.ofHours(hours);
    }

    /** Returns this many days of 24 hours. */
    public static Duration days(long days) {
        return Duration.ofDays(days);
    }
}
