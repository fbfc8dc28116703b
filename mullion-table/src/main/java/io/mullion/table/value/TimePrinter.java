package io.mullion.table.value;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes times as ISO 8601 with a zone's offset: seconds always, milliseconds if there are any. Not thread-safe. */
public final class TimePrinter {
    private static final int MINUTE = 60_000;

    private final ZoneId zone;

    // Results come in runs that share their window, or else their minute.
    private @Nullable PrintedTime last;
    private long minute = Long.MIN_VALUE;
    /** The minute's text, as ASCII, with room for the seconds, the milliseconds and the offset. */
    private byte[] text = {};

    private int secondsAt;
    private byte[] offset = {};

    public TimePrinter(ZoneId zone) {
        this.zone = zone;
    }

    public String print(long epochMillis) {
        return cell(epochMillis).text();
    }

    public PrintedTime cell(long epochMillis) {
        if (last == null || last.millis() != epochMillis) {
            last = learnMinute(Math.floorDiv(epochMillis, MINUTE))
                    ? new PrintedTime(epochMillis, withinMinute(Math.floorMod(epochMillis, MINUTE)))
                    : cell(Instant.ofEpochMilli(epochMillis), zone);
        }
        return last;
    }

    /** Returns false if it is not one minute of the local clocks, as it was not in some zones long ago. */
    private boolean learnMinute(long wanted) {
        if (wanted != minute) {
            var start = OffsetDateTime.ofInstant(Instant.ofEpochSecond(wanted * 60), zone);
            if (start.getSecond() != 0
                    || !zone.getRules()
                            .getOffset(start.toInstant().plusSeconds(59))
                            .equals(start.getOffset())) {
                return false;
            }
            minute = wanted;
            String beforeSeconds = start.toLocalDateTime() + ":";
            secondsAt = beforeSeconds.length();
            offset = start.getOffset().toString().getBytes(StandardCharsets.ISO_8859_1);
            text = Arrays.copyOf(
                    beforeSeconds.getBytes(StandardCharsets.ISO_8859_1), secondsAt + "00.000".length() + offset.length);
        }
        return true;
    }

    private String withinMinute(int millis) {
        int at = secondsAt;
        text[at++] = digit(millis / 10_000);
        text[at++] = digit(millis / 1000);
        if (millis % 1000 != 0) {
            text[at++] = '.';
            text[at++] = digit(millis / 100);
            text[at++] = digit(millis / 10);
            text[at++] = digit(millis);
        }
        System.arraycopy(offset, 0, text, at, offset.length);
        return new String(text, 0, at + offset.length, StandardCharsets.ISO_8859_1);
    }

    private static byte digit(int number) {
        return (byte) ('0' + number % 10);
    }

    /** Also shows the digits of an instant that are finer than milliseconds. */
    public static PrintedTime cell(Instant instant, ZoneId zone) {
        var time = OffsetDateTime.ofInstant(instant, zone);
        boolean wholeMinute = time.getSecond() == 0 && time.getNano() == 0;
        return new PrintedTime(
                instant.toEpochMilli(), time.toLocalDateTime() + (wholeMinute ? ":00" : "") + time.getOffset());
    }
}
