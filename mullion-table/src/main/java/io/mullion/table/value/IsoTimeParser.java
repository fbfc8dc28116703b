package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads ISO 8601 calendar dates and times straight from a parser's buffer.
 *
 * <p>{@code DateTimeFormatter} needs a string and takes longer over one value than the CSV parser over a whole row.
 * The calendar and the zone rules are still those of {@code java.time}. Not thread-safe.
 */
final class IsoTimeParser {
    private static final int SECONDS_PER_DAY = 86_400;

    private static final int SECONDS_AT = "2024-01-31T09:30:".length();
    private static final int ZONE_AT = "2024-01-31T09:30:00.000".length();

    private final ZoneRules zone;
    private final @Nullable ZoneOffset fixedOffset;
    private final boolean readsOffsetSeconds;
    private final TimeDetails details;

    // The last time that had milliseconds and an offset, and the start of its minute.
    private final char[] last = new char[40];
    private int lastLength = -1;
    private long lastMinute;
    private int lastPicos;
    private boolean sawOffset;

    // Neighbouring rows nearly always share their date.
    private int lastDate = -1;
    private long lastEpochDay;

    private char[] text = {};
    private int at;
    private int end;

    IsoTimeParser(ZoneId zone, boolean readsOffsetSeconds, TimeDetails details) {
        this.readsOffsetSeconds = readsOffsetSeconds;
        this.details = details;
        this.zone = zone.getRules();
        this.fixedOffset = zone.normalized() instanceof ZoneOffset offset ? offset : null;
    }

    /** Tells {@code 2024-01-31...} and {@code 20240131T...} from a number. */
    static boolean startsLikeDate(char[] text, int from, int to) {
        return to - from >= 10 && ((text[from + 4] == '-' && text[from + 7] == '-') || text[from + 8] == 'T');
    }

    static BadValueException notATime() {
        return new BadValueException("is not a time. Write ISO 8601, like 2024-01-31T09:30:00Z,"
                + " 2024-01-31 09:30 or 2024-01-31, or epoch time, or give a pattern with --time-format");
    }

    /**
     * Neighbouring rows mostly spell the same time but for its seconds and milliseconds, so only those are read. The
     * details must have been cleared.
     */
    long parse(char[] buffer, int from, int to) {
        int length = to - from;
        int within = length == lastLength ? millisOfMinute(buffer, from) : -1;
        if (within >= 0
                && Arrays.equals(buffer, from, from + SECONDS_AT, last, 0, SECONDS_AT)
                && endsLikeLast(buffer, from)) {
            details.picos = lastPicos;
            return lastMinute + within;
        }
        lastLength = -1;
        long time = parseWhole(buffer, from, to);
        within = sawOffset && length > ZONE_AT && length <= last.length ? millisOfMinute(buffer, from) : -1;
        if (within >= 0 && hasWholeMinute(buffer, from + SECONDS_AT - "09:30:".length())) {
            System.arraycopy(buffer, from, last, 0, length);
            lastLength = length;
            lastMinute = time - within;
            lastPicos = details.picos;
        }
        return time;
    }

    /** Tells whether an {@code HH:MM:} starts here that any seconds may follow, which they may not after 24:00. */
    private static boolean hasWholeMinute(char[] buffer, int at) {
        return buffer[at + 2] == ':' && buffer[at + 5] == ':' && !(buffer[at] == '2' && buffer[at + 1] == '4');
    }

    /** Reads the {@code SS.mmm} of {@code 2024-01-31T09:30:SS.mmm}, or gives a negative number. */
    private static int millisOfMinute(char[] buffer, int from) {
        int at = from + SECONDS_AT;
        int tens = buffer[at] - '0';
        int ones = buffer[at + 1] - '0';
        int a = buffer[at + 3] - '0';
        int b = buffer[at + 4] - '0';
        int c = buffer[at + 5] - '0';
        boolean valid = (tens | ones | a | b | c | (5 - tens) | (9 - ones) | (9 - a) | (9 - b) | (9 - c)) >= 0;
        return valid && buffer[at + 2] == '.' ? (tens * 10 + ones) * 1000 + a * 100 + b * 10 + c : -1;
    }

    private boolean endsLikeLast(char[] buffer, int from) {
        for (int i = ZONE_AT; i < lastLength; i++) {
            if (buffer[from + i] != last[i]) {
                return false;
            }
        }
        return true;
    }

    private long parseWhole(char[] buffer, int from, int to) {
        sawOffset = false;
        text = buffer;
        at = from;
        end = to;
        long local = epochDay() * SECONDS_PER_DAY * 1000;
        boolean hasClock = skip('T') || skip(' ') || skip('t');
        if (hasClock) {
            local += millisOfDay();
            if (at < end) {
                sawOffset = true;
                return local - offsetSeconds() * 1000L;
            }
        } else if (at < end) {
            throw notATime();
        }
        return place(local, hasClock);
    }

    long place(long local, boolean hasClock) {
        if (fixedOffset != null) {
            return local - fixedOffset.getTotalSeconds() * 1000L;
        }
        ZoneOffset offset =
                details.place(LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1000), 0, ZoneOffset.UTC), zone);
        details.repeated &= hasClock;
        return local - offset.getTotalSeconds() * 1000L;
    }

    private long epochDay() {
        int year = twoDigits() * 100 + twoDigits();
        skip('-');
        int month = twoDigits();
        skip('-');
        int day = twoDigits();
        int date = (year * 100 + month) * 100 + day;
        if (date != lastDate) {
            try {
                lastEpochDay = LocalDate.of(year, month, day).toEpochDay();
            } catch (DateTimeException e) {
                throw new BadValueException("is not a day of the calendar. Dates are read as year, month, day");
            }
            lastDate = date;
        }
        return lastEpochDay;
    }

    private int millisOfDay() {
        int hour = twoDigits();
        int minute = 0;
        int millis = 0;
        if (skip(':') || atDigit()) {
            minute = twoDigits();
            if (skip(':') || atDigit()) {
                millis = twoDigits() * 1000 + (skip('.') || skip(',') ? fractionMillis() : 0);
            }
        }
        boolean endOfDay = hour == 24 && minute == 0 && millis == 0;
        if ((hour > 23 && !endOfDay) || minute > 59 || millis >= 61_000) {
            throw new BadValueException("is not a time of day: its hour, minute or second is out of range");
        }
        // Epoch time has no leap seconds, so one stays at the end of its minute.
        if (millis >= 60_000) {
            details.picos = TimeDetails.LEAP_PICOS + millis - 60_000;
        }
        return (hour * 60 + minute) * 60_000 + Math.min(millis, 59_999);
    }

    private int fractionMillis() {
        if (!atDigit()) {
            throw notATime();
        }
        int millis = 0;
        for (int weight = 100; weight > 0 && atDigit(); weight /= 10) {
            millis += weight * (text[at++] - '0');
        }
        for (int weight = 100_000_000; atDigit(); weight /= 10) {
            details.picos += weight * (text[at++] - '0');
        }
        return millis;
    }

    private int offsetSeconds() {
        skip(' ');
        int seconds = 0;
        if (!(skip('Z') || skip('z'))) {
            boolean behind = skip('-');
            if (behind || skip('+')) {
                seconds = behind ? -offsetSize() : offsetSize();
            } else if (!(skip('U') && skip('T') && skip('C'))) {
                throw notATime();
            }
        }
        if (at < end) {
            throw notATime();
        }
        return seconds;
    }

    private int offsetSize() {
        int hours = twoDigits();
        int minutes = skip(':') || atDigit() ? twoDigits() : 0;
        int seconds = readsOffsetSeconds && (skip(':') || atDigit()) ? twoDigits() : 0;
        int size = (hours * 60 + minutes) * 60 + seconds;
        if (minutes > 59 || seconds > 59 || size > 18 * 3600) {
            throw new BadValueException("has an offset that no time zone has");
        }
        return size;
    }

    private int twoDigits() {
        if (end - at < 2) {
            throw notATime();
        }
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        if ((tens | ones | (9 - tens) | (9 - ones)) < 0) {
            throw notATime();
        }
        at += 2;
        return tens * 10 + ones;
    }

    private boolean atDigit() {
        return at < end && text[at] >= '0' && text[at] <= '9';
    }

    private boolean skip(char c) {
        if (at < end && text[at] == c) {
            at++;
            return true;
        }
        return false;
    }
}
