package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads times by a pattern of {@link DateTimeFormatter}. The calendar is strict: there is no 30 February.
 *
 * <p>A time is first read in the tolerant way, which is the same on every JDK and in every English locale. The exact
 * way then takes what only the JDK knows, such as the long name of a zone.
 */
final class PatternTimeParser {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 11, 23, 21, 47, 58, 0, ZoneOffset.UTC);
    private static final Pattern ABBREVIATION = Pattern.compile("(?<![a-zA-Z/_])[a-zA-Z]{3,5}(?![a-zA-Z/_])");

    /** The year of {@code --year} is put before the pattern, and before each time. */
    private static final String YEAR_FIRST = "uuuu|";

    private final boolean addsYear;
    private final TimePattern pattern;
    private final DateTimeFormatter exact;
    private final DateTimeFormatter tolerant;
    private final ZoneId zone;
    private final boolean isV1;
    private final TimeDetails details;
    private final boolean hasEnglishWords;
    private final boolean hasOffset;

    // Null unless the pattern has the name of a zone, such as EST.
    private final @Nullable ZoneNames names;
    private final @Nullable ZoneAbbreviations abbreviations;

    PatternTimeParser(String spelling, Locale locale, ZoneId zone, TimeFormat format, TimeDetails details) {
        this.isV1 = format.isV1;
        this.addsYear = format.year() != TimeFormat.NO_YEAR;
        this.pattern = new TimePattern(addsYear ? YEAR_FIRST + spelling : spelling, locale);
        this.exact = isV1 ? pattern.asInJava() : pattern.exact();
        this.tolerant = isV1 ? exact : pattern.tolerant();
        this.zone = zone;

        this.details = details;
        this.hasEnglishWords = pattern.isEnglish() && spelling.matches("(?s).*(MMM|LLL|E|a).*");
        this.hasOffset = pattern.has("XxZO");
        this.names = pattern.has("zv") ? new ZoneNames(zone, locale) : null;
        this.abbreviations = names == null ? null : new ZoneAbbreviations(zone);
    }

    /** Refuses a pattern that cannot read what it writes, or that would misread. */
    void check() {
        if (!isV1) {
            pattern.requireMonthsAndMinutesInPlace();
        }
        try {
            localTime(exact.parse(exact.format(SAMPLE)));
        } catch (DateTimeException | ArithmeticException e) {
            throw new BadValueException("cannot read the times that it describes");
        }
    }

    /** Returns the month of a time that lacks its year, or 0 if the text is no such time. */
    int month(String written) {
        String text = SAMPLE.getYear() + "|" + written;
        TemporalAccessor fields = unresolved(tolerant, tidy(text));
        fields = fields != null ? fields : unresolved(exact, text);
        long month = fields == null ? 0 : valueOf(fields, ChronoField.MONTH_OF_YEAR);
        return month >= 1 && month <= 12 ? (int) month : 0;
    }

    private static @Nullable TemporalAccessor unresolved(DateTimeFormatter formatter, String text) {
        try {
            return formatter.parseUnresolved(text, new ParsePosition(0));
        } catch (DateTimeException | ArithmeticException e) {
            return null;
        }
    }

    /** @param year used only if the format has one */
    long parse(String written, int year) {
        String text = addsYear ? year + "|" + written : written;
        BadValueException refusal = null;
        if (!isV1) {
            try {
                return readTolerantly(text);
            } catch (BadValueException e) {
                refusal = e;
            } catch (DateTimeException | ArithmeticException e) {
                // The exact way has its turn.
            }
        }
        try {
            return read(exact, text, null);
        } catch (DateTimeException | ArithmeticException e) {
            throw refusal != null
                    ? refusal
                    : new BadValueException("is not a time " + (addsYear ? "of " + year + " " : "")
                            + "in the form of --time-format. In that form, 23 November 2024 is written "
                            + Text.quote(exact.format(SAMPLE).substring(addsYear ? YEAR_FIRST.length() : 0)));
        }
    }

    private String tidy(String written) {
        String text = TimeWords.withPlainSpaces(written);
        if (hasOffset && names == null) {
            text = WrittenTimes.withoutZoneName(text);
        }
        return hasEnglishWords ? TimeWords.withShortNames(text) : text;
    }

    private long readTolerantly(String written) {
        String text = tidy(written);
        if (abbreviations != null) {
            for (Matcher word = ABBREVIATION.matcher(text); word.find(); ) {
                if (abbreviations.has(word.group())) {
                    // Every JDK reads UTC.
                    return read(
                            tolerant,
                            text.substring(0, word.start()) + "UTC" + text.substring(word.end()),
                            word.group());
                }
            }
        }
        return read(tolerant, text, null);
    }

    /** @param abbreviation the zone's name that was taken out of the text, or null */
    private long read(DateTimeFormatter formatter, String text, @Nullable String abbreviation) {
        TemporalAccessor parsed;
        LocalDateTime time;
        try {
            parsed = formatter.parse(text);
            time = localTime(parsed);
            details.picos = time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 * 1000;
        } catch (DateTimeParseException e) {
            // A strict formatter knows neither 24:00 nor a leap second, so it is asked for the rest alone.
            TemporalAccessor fields = isV1 ? null : formatter.parseUnresolved(text, new ParsePosition(0));
            if (fields == null) {
                throw e;
            }
            long nanos = valueOf(fields, ChronoField.NANO_OF_SECOND);
            long second = valueOf(fields, ChronoField.SECOND_OF_MINUTE);
            if (second == 60) {
                parsed = without(formatter, ChronoField.SECOND_OF_MINUTE).parse(text);
                time = localTime(parsed).plusNanos(59_999_000_000L);
                details.picos = TimeDetails.LEAP_PICOS + (int) (nanos / 1_000_000);
            } else if (valueOf(fields, ChronoField.HOUR_OF_DAY) == 24
                    && valueOf(fields, ChronoField.MINUTE_OF_HOUR) + second + nanos == 0) {
                parsed = without(
                                formatter,
                                ChronoField.HOUR_OF_DAY,
                                ChronoField.MINUTE_OF_HOUR,
                                ChronoField.SECOND_OF_MINUTE)
                        .parse(text);
                time = localTime(parsed).plusDays(1);
                details.picos = 0;
            } else {
                throw e;
            }
        }
        return time.toInstant(offset(parsed, time, text, abbreviation)).toEpochMilli();
    }

    private static long valueOf(TemporalAccessor fields, ChronoField field) {
        return fields.isSupported(field) ? fields.getLong(field) : 0;
    }

    /** Leaves out these fields, and the fraction of a second. */
    private static DateTimeFormatter without(DateTimeFormatter formatter, ChronoField... fields) {
        Set<TemporalField> kept = new HashSet<>(List.of(ChronoField.values()));
        kept.removeAll(List.of(fields));
        kept.remove(ChronoField.NANO_OF_SECOND);
        return formatter.withResolverFields(kept);
    }

    private ZoneOffset offset(TemporalAccessor parsed, LocalDateTime time, String text, @Nullable String abbreviation) {
        details.repeated = false;
        ZoneOffset stated = parsed.query(TemporalQueries.offset());
        if (stated != null && (hasOffset || abbreviation == null)) {
            return stated;
        }
        if (abbreviation != null && abbreviations != null) {
            ZoneOffset named = abbreviations.offset(abbreviation, time);
            if (named == null) {
                throw ZoneNames.unclear();
            }
            return named;
        }
        ZoneId own = parsed.query(TemporalQueries.zoneId());
        ZoneOffset offset = details.place(time, (own != null ? own : zone).getRules());
        details.repeated &= parsed.query(TemporalQueries.localTime()) != null;
        if (names == null) {
            return offset;
        }
        ZonedDateTime given = ZonedDateTime.of(time, own != null ? own : zone);
        ZonedDateTime named = names.resolve(given, text);
        details.repeated &= ZoneNames.isSpelledAsId(given.getZone(), text);
        // In a gap the local time has moved.
        return ZoneOffset.ofTotalSeconds((int) (time.toEpochSecond(ZoneOffset.UTC) - named.toEpochSecond()));
    }

    private LocalDateTime localTime(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date == null && time == null && !isV1) {
            date = firstDay(parsed);
        }
        if (date == null) {
            throw new BadValueException(
                    "gives no whole date. Write yyyy for the year, M for the month and d for the day"
                            + (pattern.has("yuY") ? "" : ". If the times have no year, give it with --year"));
        }
        if (date.getYear() > 9999) {
            throw new BadValueException("is thousands of years away");
        }
        if (time == null) {
            requireNoTimeOfDay(parsed);
            time = LocalTime.MIDNIGHT;
        }
        return date.atTime(time);
    }

    /** Null unless the text gives just a year, or one of its quarters or months. */
    private @Nullable LocalDate firstDay(TemporalAccessor parsed) {
        if (!parsed.isSupported(ChronoField.YEAR)
                || parsed.isSupported(ChronoField.DAY_OF_MONTH)
                || pattern.has("YwWFEec")) {
            return null;
        }
        LocalDate year = LocalDate.of(parsed.get(ChronoField.YEAR), 1, 1);
        if (parsed.isSupported(ChronoField.MONTH_OF_YEAR)) {
            return year.withMonth(parsed.get(ChronoField.MONTH_OF_YEAR));
        }
        return parsed.isSupported(IsoFields.QUARTER_OF_YEAR)
                ? year.with(IsoFields.QUARTER_OF_YEAR, parsed.getLong(IsoFields.QUARTER_OF_YEAR))
                : year;
    }

    /** Parts that make no time of day, such as h without a, would otherwise pass for midnight. */
    private static void requireNoTimeOfDay(TemporalAccessor parsed) {
        for (ChronoField field : ChronoField.values()) {
            if (field.isTimeBased() && parsed.isSupported(field)) {
                throw new BadValueException(
                        "gives only part of a time of day. Write H for the hour, mm for the minute and ss for the"
                                + " second. For a 12-hour clock, write h:mm a");
            }
        }
    }
}
