package io.mullion.cli.watch;

import io.mullion.table.value.TimePrinter;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.StringJoiner;

/** Shows times, windows and spans to people. */
public final class TimeDisplay {
    private final TimePrinter times;

    public TimeDisplay(ZoneId zone) {
        times = new TimePrinter(zone);
    }

    public String time(long millis) {
        return times.print(millis);
    }

    public String window(Window window) {
        return window instanceof TimeWindow bounds
                ? "[" + time(bounds.getStart()) + ", " + time(bounds.getEnd()) + ")"
                : "the key's window";
    }

    /** Such as "3.457 s" or "2 d 5 min", exactly. */
    public static String span(long millis) {
        long[] units = {86_400_000, 3_600_000, 60_000};
        String[] names = {" d", " h", " min"};
        var parts = new StringJoiner(" ");
        long rest = millis;
        for (int i = 0; i < units.length; i++) {
            if (rest >= units[i]) {
                parts.add(rest / units[i] + names[i]);
                rest %= units[i];
            }
        }
        if (rest > 0 || millis == 0) {
            parts.add(BigDecimal.valueOf(rest, 3).stripTrailingZeros().toPlainString() + " s");
        }
        return parts.toString();
    }
}
