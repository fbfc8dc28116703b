package io.mullion.internal.util;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** The phrases in which windows say what they wait for, so that every algorithm and trigger uses the same. */
public final class Phrases {
    private Phrases() {}

    /** Returns a time in ISO 8601, or "none" before the first watermark. */
    public static String time(long millis, ZoneId zone) {
        if (millis == Long.MIN_VALUE || millis == Long.MAX_VALUE) {
            return millis < 0 ? "none" : "the end of the input";
        }
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Instant.ofEpochMilli(millis).atZone(zone));
    }

    /** Returns "at watermark ..., now ...", or the same for the clock. */
    public static String at(boolean eventTime, long time, long now, ZoneId zone) {
        if (time == Long.MAX_VALUE) {
            return eventTime ? "at the end of the input" : "at the end of time";
        }
        return (eventTime ? "at watermark " : "at clock time ") + time(time, zone) + ", now " + time(now, zone);
    }

    /** Says what a window waits for that fires at its last millisecond, and at each element after that. */
    public static String end(boolean eventTime, long last, long now, ZoneId zone) {
        return eventTime && last <= now
                ? "has ended, and fires for each late element"
                : "fires " + at(eventTime, last, now, zone);
    }

    /** Returns the clause that says when a window fires before its end. */
    public static String early(boolean eventTime, long tick, long now, ZoneId zone) {
        return "; fires early " + at(eventTime, tick, now, zone);
    }

    /** Says how far a count has come. */
    public static String count(long count, long needed) {
        return "has " + count + " of " + elements(needed);
    }

    /** Returns "1 element" or "2 elements". */
    public static String elements(long count) {
        return count + (count == 1 ? " element" : " elements");
    }

    /** Adds a clause, without saying again what time it is now. */
    public static String join(String text, String clause) {
        int now = clause.lastIndexOf(", now ");
        return text + "; " + (now >= 0 && text.contains(clause.substring(now)) ? clause.substring(0, now) : clause);
    }

    /** Returns an object's text, without the hash code that it has by default. */
    public static String name(Object part) {
        return part.toString().replaceFirst("@\\p{XDigit}+$", "");
    }
}
