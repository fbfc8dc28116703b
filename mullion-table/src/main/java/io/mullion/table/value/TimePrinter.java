package io.mullion.table.value;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Writes times as ISO 8601 with a zone's offset: seconds always, milliseconds if there are any. Not thread-safe. */
public final class TimePrinter {
    private static final int MINUTE = 60_000;

    private final ZoneId zone;

    // Results come in runs that share their window, or else their minute.
    private @Nullable PrintedTime last;
    private long minute = Long.MIN_VALUE;
    private String beforeSeconds = "";
    private String offset = "";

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
            beforeSeconds = start.toLocalDateTime() + ":";
            offset = start.getOffset().toString();
        }
        return true;
    }

    private String withinMinute(int millis) {
        var text = new StringBuilder(32)
                .append(beforeSeconds)
                .append(digit(millis / 10_000))
                .append(digit(millis / 1000));
        if (millis % 1000 != 0) {
            text.append('.')
                    .append(digit(millis / 100))
                    .append(digit(millis / 10))
                    .append(digit(millis));
        }
        return text.append(offset).toString();
    }

    private static char digit(int number) {
        return (char) ('0' + number % 10);
    }

    /** Also shows the digits of an instant that are finer than milliseconds. */
    public static PrintedTime cell(Instant instant, ZoneId zone) {
        var time = OffsetDateTime.ofInstant(instant, zone);
        boolean wholeMinute = time.getSecond() == 0 && time.getNano() == 0;
        return new PrintedTime(
                instant.toEpochMilli(), time.toLocalDateTime() + (wholeMinute ? ":00" : "") + time.getOffset());
    }
}
