package io.mullion.cli.value;

import io.mullion.cli.error.BadValueException;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    private static final Pattern YEAR_LAST = Pattern.compile(
            "[0-9]{1,2}([-/.])[0-9]{1,2}\\1([0-9]{4}|[0-9]{2})(?:(,? )[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?( [AP]M)?|\\D.*)?");

    private WrittenTimes() {}

    private static Pattern form(String date) {
        return Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE);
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
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return pad(Integer.toString(month.getValue()));
            }
        }
        throw new BadValueException("names no month in English. Add --locale, and --time-format with a pattern");
    }

    private static String hour(Matcher time) {
        String half = time.group("half");
        if (half == null) {
            return pad(time.group("hour"));
        }
        int hour = Integer.parseInt(time.group("hour"));
        if (hour < 1 || hour > 12) {
            throw new BadValueException("is not a time of day");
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
        return new BadValueException("is not a time until the order of day and month is given. Add --time-format 'd"
                + mark + "M" + rest + "' or --time-format 'M" + mark + "d" + rest + "'");
    }
}
