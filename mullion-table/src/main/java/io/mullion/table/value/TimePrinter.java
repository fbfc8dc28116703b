package io.mullion.table.value;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Writes times as ISO 8601 with a zone's offset: seconds always, milliseconds if there are any. Not thread-safe. */
public final class TimePrinter {
    private final ZoneId zone;

    // Results come in runs that share their window.
    private @Nullable PrintedTime last;

    public TimePrinter(ZoneId zone) {
        this.zone = zone;
    }

    public String print(long epochMillis) {
        return cell(epochMillis).text();
    }

    public PrintedTime cell(long epochMillis) {
        if (last == null || last.millis() != epochMillis) {
            last = cell(Instant.ofEpochMilli(epochMillis), zone);
        }
        return last;
    }

    /** Also shows the digits of an instant that are finer than milliseconds. */
    public static PrintedTime cell(Instant instant, ZoneId zone) {
        var time = OffsetDateTime.ofInstant(instant, zone);
        boolean wholeMinute = time.getSecond() == 0 && time.getNano() == 0;
        return new PrintedTime(
                instant.toEpochMilli(), time.toLocalDateTime() + (wholeMinute ? ":00" : "") + time.getOffset());
    }
}
