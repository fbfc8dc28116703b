package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.UsageException;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.TimeFormat;
import io.mullion.table.value.TimeParser;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The time in a {@code --where} on a column that holds times.
 *
 * @param periodEnd if the value names a period, such as a month, the end of that. All of it counts as equal
 * @param clockZone if the value is a time of day, the zone whose clocks show it. The millis then count from midnight
 */
record TimeBound(
        long millis,
        int picos,
        @Nullable Long periodEnd,
        @Nullable ZoneId clockZone) {
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\\.[0-9]{1,9})?)?");

    /** A year and a month or a week. */
    private static final Pattern WITHOUT_DAY = Pattern.compile(
            "[0-9]{4}[-/. ]?([Ww][0-9]{1,2}|\\p{L}{3,})|[0-9]{4}[-/.][0-9]{1,2}|(\\p{L}{3,}\\.?|[0-9]{1,2})[-/. ][0-9]{4}");

    /** Null if the value is no time, and the column can still be compared with it as any other column is. */
    static @Nullable TimeBound of(Condition condition, InputSpec spec, boolean isPart) {
        String value = condition.value();

        if (isPart && TIME_OF_DAY.matcher(value).matches()) {
            long nanos = LocalTime.parse(value.charAt(1) == ':' ? "0" + value : value)
                    .toNanoOfDay();
            return new TimeBound(nanos / 1_000_000, (int) (nanos % 1_000_000) * 1000, null, spec.zone());
        }
        String complaint = "";
        for (TimeFormat format : List.of(spec.timeFormat(), spec.timeFormat().auto())) {
            try {
                var parser = new TimeParser(format, spec.zone(), null);
                long millis = parser.parse(value.toCharArray(), 0, value.length());
                Period period = periodOf(value, isPart);
                return new TimeBound(
                        millis,
                        parser.details().picos(),
                        period == null ? null : endOf(period, millis, spec.zone()),
                        null);
            } catch (BadValueException e) {
                complaint = e.getMessage();
            }
        }
        // A word, such as Total, can still be looked for. A number has an order.
        boolean isWord = value.isEmpty() || !Character.isDigit(value.charAt(0));
        if (condition.isEquality() ? isWord || isPart : isPart && value.matches("[0-9]+")) {
            return null;
        }
        throw new UsageException("--where " + condition.spelling()
                + (isPart
                        ? ": write a date like 2024-01-31, a time like 2024-01-31T09:30, or a time of day like 09:30."
                        : ": the value " + complaint + "."));
    }

    /** A date stands for its day only where the dates have a column to themselves. Otherwise it is its midnight. */
    private static @Nullable Period periodOf(String value, boolean isPart) {
        if (!WITHOUT_DAY.matcher(value).matches()) {
            return isPart && !value.contains(":") ? Period.ofDays(1) : null;
        }
        return value.matches(".*[Ww][0-9]+") ? Period.ofWeeks(1) : Period.ofMonths(1);
    }

    private static @Nullable Long endOf(Period period, long millis, ZoneId zone) {
        Instant start = Instant.ofEpochMilli(millis);
        LocalDate day = LocalDate.ofInstant(start, zone);
        return day.atStartOfDay(zone).toInstant().equals(start)
                ? day.plus(period).atStartOfDay(zone).toInstant().toEpochMilli()
                : null;
    }

    /** Negative if the row's time is earlier, and positive if it is later. */
    int compare(long rowMillis, int rowPicos) {
        long row = clockZone == null
                ? rowMillis
                : LocalTime.ofInstant(Instant.ofEpochMilli(rowMillis), clockZone)
                                .toNanoOfDay()
                        / 1_000_000;
        if (periodEnd != null && row >= millis && row < periodEnd) {
            return 0;
        }
        return row != millis ? Long.compare(row, millis) : Integer.compare(rowPicos, picos);
    }
}
