package io.mullion.cli.input;

import io.mullion.cli.error.BadValueException;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.spec.Condition;
import io.mullion.cli.spec.InputSpec;
import io.mullion.cli.value.TimeFormat;
import io.mullion.cli.value.TimeParser;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time in a {@code --where} on a column of {@code --time}.
 *
 * @param dayEnd if a column of dates is compared with a date, the end of that day, all of which counts as equal
 */
record TimeBound(long millis, int picos, @Nullable Long dayEnd) {

    /** Null if the value is no time, and the column can still be compared with it as any other column is. */
    static @Nullable TimeBound of(Condition condition, InputSpec spec) {
        String value = condition.value();
        boolean isPart = spec.columns().times().size() > 1;
        String complaint = "";
        for (TimeFormat format : List.of(spec.timeFormat(), spec.timeFormat().auto())) {
            try {
                var parser = new TimeParser(format, spec.zone(), null);
                long millis = parser.parse(value.toCharArray(), 0, value.length());
                boolean isDay = isPart && !value.contains(":");
                return new TimeBound(millis, parser.details().picos(), isDay ? dayEnd(millis, spec) : null);
            } catch (BadValueException e) {
                complaint = e.getMessage();
            }
        }
        // A word, such as Total, can still be looked for. A number, or a time of day with all its zeros, has an order.
        boolean isWord = value.isEmpty() || !Character.isDigit(value.charAt(0));
        if (condition.isEquality() ? isWord || isPart : isPart && value.matches("[0-9]+|[0-9]{2}:[0-9:.]+")) {
            return null;
        }
        throw new UsageException("--where " + condition.spelling()
                + (isPart
                        ? ": write a date like 2024-01-31, a time like 2024-01-31T09:30, or a time of day like 09:30."
                        : ": the value " + complaint + "."));
    }

    private static @Nullable Long dayEnd(long millis, InputSpec spec) {
        Instant start = Instant.ofEpochMilli(millis);
        LocalDate day = LocalDate.ofInstant(start, spec.zone());
        return day.atStartOfDay(spec.zone()).toInstant().equals(start)
                ? day.plusDays(1).atStartOfDay(spec.zone()).toInstant().toEpochMilli()
                : null;
    }

    /** Negative if the row's time is earlier, and positive if it is later. */
    int compare(long rowMillis, int rowPicos) {
        if (dayEnd != null && rowMillis >= millis && rowMillis < dayEnd) {
            return 0;
        }
        return rowMillis != millis ? Long.compare(rowMillis, millis) : Integer.compare(rowPicos, picos);
    }
}
