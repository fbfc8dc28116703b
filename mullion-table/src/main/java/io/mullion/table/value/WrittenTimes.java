package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells as ISO 8601 the times that leave no doubt: those that start with the year, or name the month in English. */
final class WrittenTimes {
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
    private static final String YEAR = "(?<year>[0-9]{4})";
    private static final String DAY = "(?<day>[0-9]{1,2})";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final String CLOCK = "(?:(?:,? {1,2}|[T:])(?<hour>[0-9]{1,2})"
            + "(?<rest>:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?)(?:[ \\u00A0\\u202F]?(?<half>[ap])m)?"
            + "(?: ?(?<zone>Z|UTC|GMT)?(?<offset>[-+][0-9:]{2,5})?))?";

    private static final Pattern[] FORMS = {
        form(YEAR + "([-/.])(?<month>[0-9]{1,2})\\2" + DAY),
        form(WEEKDAY + DAY + "[-/ ]" + MONTH + "[-/ ]" + YEAR),
        form(WEEKDAY + MONTH + " " + DAY + ",? " + YEAR)
    };

    /** As in syslog, and in C's {@code Fri Jan 5 10:00:00 2024}. Without a clock, {@code Jan 24} may be a month. */
    private static final Pattern[] YEAR_AFTER_CLOCK_OR_NONE = {
        yearAfterClock(WEEKDAY + MONTH + " " + DAY), yearAfterClock(WEEKDAY + DAY + "[-/ ]" + MONTH)
    };

    private static final Pattern[] MONTHS = {
        Pattern.compile(YEAR + "[-/](?<month>[0-9]{2})"),
        Pattern.compile(MONTH + ",?[-/ ]" + YEAR, Pattern.CASE_INSENSITIVE)
    };

    private static final Pattern WEEK_DATE = Pattern.compile("([0-9]{4})-?W([0-9]{2})(?:-?([0-9])([T ].+)?)?");

    /** As in {@code +01:00[Europe/Paris]}, {@code +0100 CET}, {@code +0300 +03} and {@code GMT+0100 (Central ...)}. */
    private static final Pattern NAMED_OFFSET = Pattern.compile(
            "(.*:[0-9]{2}(?:[.,][0-9]+)?(?: ?[AP]M)? ?(?:Z|(?:UTC|GMT)?[-+][0-9]{2}(?::?[0-9]{2}){0,2}))"
                    + "(?:(?:\\[[^\\[\\]]+\\])+| \\([^()]+\\)| [A-Z][A-Za-z]{1,3}T| UTC| MSK| WIB| WITA|"
                    + " [A-Z][a-z]+/[-+\\w/]+| [-+][0-9]{2}(?:[0-9]{2})?)");

    /** No time is longer, and the search for a name takes long in text that is. */
    private static final int LONGEST = 200;

    private static final Pattern YEAR_LAST = Pattern.compile(
            "[0-9]{1,2}([-/.])[0-9]{1,2}\\1([0-9]{4}|[0-9]{2})(?:(,? )[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?( [AP]M)?|\\D.*)?");

    private WrittenTimes() {}

    private static Pattern form(String date) {
        return Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE);
    }

    private static Pattern yearAfterClock(String day) {
        return Pattern.compile(day + "(?<clock>" + CLOCK + ")(?: " + YEAR + ")?", Pattern.CASE_INSENSITIVE);
    }

    private static @Nullable Matcher withoutYearInDate(String text) {
        for (Pattern form : YEAR_AFTER_CLOCK_OR_NONE) {
            Matcher time = form.matcher(text);
            if (time.matches() && time.group("hour") != null && monthNamed(time.group("month")) != null) {
                return time;
            }
        }
        return null;
    }

    /** From 1 to 12, or 0 unless the text is a time without a year. */
    static int monthWithoutYear(String text) {
        Matcher time = withoutYearInDate(withoutZoneName(TimeWords.withPlainSpaces(text)));
        return time == null || time.group("year") != null ? 0 : Integer.parseInt(month(time.group("month")));
    }

    /**
     * Puts the year beside the day, if it stands last or is absent. Any other text stays as it is.
     *
     * @param given that of a time without one, or {@link TimeFormat#NO_YEAR}
     */
    static String withYearInDate(String text, int given) {
        Matcher time = withoutYearInDate(text);
        if (time == null) {
            return text;
        }
        String year = time.group("year");
        if (year == null && given == TimeFormat.NO_YEAR) {
            throw new BadValueException("has no year. Give the year of the first row with --year");
        }
        if (year == null && !Year.isLeap(given) && (month(time.group("month")) + time.group("day")).equals("0229")) {
            throw new BadValueException("is not a day of " + given + ", which is not a leap year. Check --year");
        }
        return time.group("day") + " " + time.group("month") + " " + (year == null ? String.valueOf(given) : year)
                + time.group("clock");
    }

    /** The offset says all, so a name after it is passed over. */
    static String withoutZoneName(String text) {
        if (text.length() > LONGEST) {
            return text;
        }
        Matcher named = NAMED_OFFSET.matcher(text);
        return named.matches() ? named.group(1) : text;
    }

    /** Returns the first day of a month, the calendar date for an ISO week date, and any other text as it is. */
    static String withCalendarDay(String text) {
        for (Pattern form : MONTHS) {
            Matcher month = form.matcher(text);
            if (month.matches()) {
                return month.group("year") + "-" + month(month.group("month")) + "-01";
            }
        }
        Matcher week = WEEK_DATE.matcher(text);
        if (!week.matches()) {
            return text;
        }
        String day = week.group(1) + "-W" + week.group(2) + "-" + Objects.requireNonNullElse(week.group(3), "1");
        try {
            return LocalDate.parse(day, DateTimeFormatter.ISO_WEEK_DATE)
                    + Objects.requireNonNullElse(week.group(4), "");
        } catch (DateTimeException e) {
            throw new BadValueException(
                    "is not a day of the calendar. Week dates are read as year, week, day from 1 to 7");
        }
    }

    /** @param otherwise thrown if the text is in none of these forms, and there is nothing better to say */
    static String toIso(String text, BadValueException otherwise) {
        for (Pattern form : FORMS) {
            Matcher time = form.matcher(text);
            if (time.matches()) {
                return time.group("year") + "-" + month(time.group("month")) + "-" + pad(time.group("day"))
                        + (time.group("hour") == null ? "" : "T" + hour(time) + time.group("rest") + offset(time));
            }
        }
        Matcher date = YEAR_LAST.matcher(text);
        throw date.matches() ? askForOrder(date) : otherwise;
    }

    private static String month(String text) {
        if (text.length() <= 2) {
            return pad(text);
        }
        Month month = monthNamed(text);
        if (month != null) {
            return pad(Integer.toString(month.getValue()));
        }
        throw new BadValueException(
                "names no month in English. For another language, add --locale and a pattern in --time-format");
    }

    private static @Nullable Month monthNamed(String text) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month;
            }
        }
        return null;
    }

    private static String hour(Matcher time) {
        String half = time.group("half");
        if (half == null) {
            return pad(time.group("hour"));
        }
        int hour = Integer.parseInt(time.group("hour"));
        if (hour < 1 || hour > 12) {
            throw new BadValueException("is not a time of day: with AM or PM, the hour is from 1 to 12");
        }
        return pad(Integer.toString(hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0)));
    }

    private static String offset(Matcher time) {
        String offset = time.group("offset");
        if (offset != null) {
            return offset;
        }
        return time.group("zone") == null ? "" : "Z";
    }

    private static String pad(String digits) {
        return digits.length() == 1 ? "0" + digits : digits;
    }

    /** Even 31/01/2024 is refused, since the rows around it may not be so clear. */
    private static BadValueException askForOrder(Matcher date) {
        String mark = date.group(1);
        String rest = mark + "y".repeat(date.group(2).length());
        if (date.group(3) != null) {
            boolean halves = date.group(5) != null;
            rest += date.group(3)
                    + (halves ? "h:mm" : "H:mm")
                    + (date.group(4) != null ? ":ss" : "")
                    + (halves ? " a" : "");
        }
        return new BadValueException(
                "is a date whose order of day and month is not known. If the day comes first, add --time-format 'd"
                        + mark + "M" + rest + "'. If the month comes first, add --time-format 'M" + mark + "d" + rest
                        + "'");
    }
}
