package io.mullion.cli.value;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;

/** Writes times as ISO 8601 with a zone's offset: seconds always, milliseconds if there are any. Not thread-safe. */
public final class TimePrinter {
    private final ZoneId zone;

    // Results come in runs that share their window.
    private long lastMillis;
    private String lastText = "";

    public TimePrinter(ZoneId zone) {
        this.zone = zone;
    }

    public String print(long epochMillis) {
        if (epochMillis != lastMillis || lastText.isEmpty()) {
            var time = OffsetDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), zone);
            boolean wholeMinute = time.getSecond() == 0 && time.getNano() == 0;
            lastText = time.toLocalDateTime() + (wholeMinute ? ":00" : "") + time.getOffset();
            lastMillis = epochMillis;
        }
        return lastText;
    }
}
