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
            var time = OffsetDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), zone);
            boolean wholeMinute = time.getSecond() == 0 && time.getNano() == 0;
            last = new PrintedTime(epochMillis, time.toLocalDateTime() + (wholeMinute ? ":00" : "") + time.getOffset());
        }
        return last;
    }
}
