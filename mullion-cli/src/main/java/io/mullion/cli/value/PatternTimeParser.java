package io.mullion.cli.value;

import io.mullion.cli.error.BadValueException;
import io.mullion.cli.error.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads times by a pattern of {@link DateTimeFormatter}, strictly: there is no 30 February. */
final class PatternTimeParser {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 11, 23, 21, 47, 58, 0, ZoneOffset.UTC);

    private final DateTimeFormatter formatter;
    private final ZoneId zone;

    /** Null unless the pattern has the name of a zone, such as EST. */
    private final @Nullable ZoneNames names;

    PatternTimeParser(String pattern, Locale locale, ZoneId zone) {
        this.zone = zone;
        this.names = pattern.replaceAll("'[^']*'", "").matches("(?s).*[zv].*") ? new ZoneNames(zone, locale) : null;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    // Read strictly, yyyy needs an era.
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(locale)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new BadValueException("is neither a unit nor a pattern (" + e.getMessage() + ")");
        } catch (ClassCastException e) {
            // The JDK's builder fails so where a number directly follows a padded one.
            throw new BadValueException("is neither a unit nor a pattern (p cannot pad a number that another follows)");
        }
    }

    /** Refuses a pattern that cannot read what it writes. */
    void check() {
        try {
            resolve(formatter.parse(formatter.format(SAMPLE)));
        } catch (DateTimeException | ArithmeticException e) {
            throw new BadValueException("cannot read the times that it describes");
        }
    }

    long parse(String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            ZonedDateTime time = resolve(parsed);
            return (names == null ? time : names.resolve(time, text))
                    .toInstant()
                    .toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new BadValueException("is not a time as --time-format describes it, which would write 23 November"
                    + " 2024 as " + Text.quote(formatter.format(SAMPLE)));
        }
    }

    private ZonedDateTime resolve(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null) {
            throw new BadValueException("gives no whole date: the year is yyyy, the month M and the day d");
        }
        if (date.getYear() > 9999) {
            throw new BadValueException("is thousands of years away");
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null) {
            requireNoTimeOfDay(parsed);
            time = LocalTime.MIDNIGHT;
        }
        ZoneId own = parsed.query(TemporalQueries.offset());
        own = own != null ? own : parsed.query(TemporalQueries.zoneId());
        return ZonedDateTime.of(date, time, own != null ? own : zone);
    }

    /** Parts that make no time of day, such as h without a, would otherwise pass for midnight. */
    private static void requireNoTimeOfDay(TemporalAccessor parsed) {
        for (ChronoField field : ChronoField.values()) {
            if (field.isTimeBased() && parsed.isSupported(field)) {
                throw new BadValueException("gives only part of a time of day: the hour is H, or h with a for AM and"
                        + " PM, the minute mm and the second ss");
            }
        }
    }
}
