package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A pattern of {@link DateTimeFormatter}, split into its fields and literals, and the formatters that it stands for.
 */
final class TimePattern {
    private static final Pattern TOKEN = Pattern.compile("(?s)([a-zA-Z])\\1*+|(?:'[^']*+')++|.");

    /** As in POSIX, two digits are a year from 1969 to 2068. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private static final String HOURS = "HhKk";

    private final String pattern;
    private final Locale locale;
    private final List<String> tokens;

    TimePattern(String pattern, Locale locale) {
        this.pattern = pattern;
        this.locale = locale;
        try {
            new DateTimeFormatterBuilder().appendPattern(pattern);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new BadValueException("is neither a unit nor a pattern (" + e.getMessage() + ")");
        } catch (ClassCastException e) {
            // The JDK's builder fails so where a number directly follows a padded one.
            throw new BadValueException("is neither a unit nor a pattern (p cannot pad a number that another follows)");
        }
        tokens = TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
    }

    /** Whether it has a field with one of these letters. */
    boolean has(String letters) {
        return tokens.stream().anyMatch(token -> is(token, letters));
    }

    boolean isEnglish() {
        return locale.getLanguage().equals("en");
    }

    /** A pattern with the two swapped can read what it writes, so only their places show the mistake. */
    void requireMonthsAndMinutesInPlace() {
        List<String> fields =
                tokens.stream().filter(token -> token.matches("[a-oq-zA-Z]+")).toList();
        boolean swapped = false;
        for (int i = 0; i < fields.size(); i++) {
            swapped |= is(fields.get(i), "m") && !is(at(fields, i - 1), HOURS + "as") && !is(at(fields, i + 1), HOURS);
        }
        for (int i = 0; i < tokens.size(); i++) {
            swapped |= is(tokens.get(i), HOURS)
                    && at(tokens, i + 1).equals(":")
                    && at(tokens, i + 2).matches("MM?");
        }
        if (swapped) {
            throw new BadValueException(
                    "has months and minutes mixed up: write MM for the month and mm for the minute");
        }
    }

    /** The formatter that the JDK makes of it, in which {@code yy} starts at 2000. */
    DateTimeFormatter asInJava() {
        return finish(start().appendPattern(pattern));
    }

    /** Reads just what the letters say, in the locale's own words. */
    DateTimeFormatter exact() {
        DateTimeFormatterBuilder builder = start();
        for (int i = 0; i < tokens.size(); i++) {
            appendExact(builder, i);
        }
        return finish(builder);
    }

    /** Reads text that {@link TimeWords} has tidied, with the freedom that times have without a pattern. */
    DateTimeFormatter tolerant() {
        DateTimeFormatterBuilder builder = start();
        for (int i = 0; i < tokens.size(); i++) {
            if (is(at(tokens, i - 1), "p") || !(appendWord(builder, i) || appendNumber(builder, i))) {
                appendExact(builder, i);
            }
        }
        return finish(builder);
    }

    private void appendExact(DateTimeFormatterBuilder builder, int i) {
        String token = tokens.get(i);
        if (is(token, "p")) {
            builder.padNext(token.length());
        } else if (is(token, "yuY") && token.length() == 2) {
            builder.appendValueReduced(year(token), 2, 2, FIRST_SHORT_YEAR);
        } else {
            builder.appendPattern(token);
        }
    }

    private TemporalField year(String token) {
        if (is(token, "Y")) {
            return WeekFields.of(locale).weekBasedYear();
        }
        return is(token, "u") ? ChronoField.YEAR : ChronoField.YEAR_OF_ERA;
    }

    /** Appends a name or a literal, and returns false for any other token. */
    private boolean appendWord(DateTimeFormatterBuilder builder, int i) {
        String token = tokens.get(i);
        if (isEnglishMonth(token)) {
            builder.appendText(ChronoField.MONTH_OF_YEAR, shortNames(Month.values()))
                    .appendPattern("[.]");
        } else if (isEnglish() && is(token, "E")) {
            builder.appendText(ChronoField.DAY_OF_WEEK, shortNames(DayOfWeek.values()));
        } else if (isEnglish() && is(token, "a")) {
            builder.appendPattern("[ ]").appendText(ChronoField.AMPM_OF_DAY, Map.of(0L, "AM", 1L, "PM"));
        } else if (isSpace(token)) {
            if (!isSpace(at(tokens, i + 1))) {
                builder.appendPattern(is(at(tokens, i + 1), "aXxZ") ? "[ ]" : " ");
            }
        } else if (token.startsWith("'")) {
            builder.appendPattern(TimeWords.withPlainSpaces(token));
        } else {
            // The month has taken its point.
            return token.equals(".") && isEnglishMonth(at(tokens, i - 1));
        }
        return true;
    }

    /** Appends a number whose width is free, since no other touches it, and returns false for any other token. */
    private boolean appendNumber(DateTimeFormatterBuilder builder, int i) {
        String token = tokens.get(i);
        if (isNumber(neighbour(i, 1))) {
            return false;
        }
        if (is(token, "XxZ") && !token.equals("ZZZZ")) {
            // Read leniently, this form takes an offset with or without colons, minutes and seconds.
            builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
            return true;
        }
        if (isNumber(neighbour(i, -1))) {
            return false;
        }
        switch (token) {
            case "y", "u" -> builder.appendValueReduced(year(token), 2, 4, FIRST_SHORT_YEAR);
            case "MM" -> builder.appendValue(ChronoField.MONTH_OF_YEAR, 1, 2, SignStyle.NOT_NEGATIVE);
            case "dd" -> builder.appendValue(ChronoField.DAY_OF_MONTH, 1, 2, SignStyle.NOT_NEGATIVE);
            case "HH" -> builder.appendValue(ChronoField.HOUR_OF_DAY, 1, 2, SignStyle.NOT_NEGATIVE);
            case "hh" -> builder.appendValue(ChronoField.CLOCK_HOUR_OF_AMPM, 1, 2, SignStyle.NOT_NEGATIVE);
            case "ss" -> {
                builder.appendPattern(token);
                if (!has("SnNA") && !at(tokens, i + 1).startsWith(".")) {
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true);
                }
            }
            default -> {
                if (!is(token, "S")) {
                    return false;
                }
                // After a colon, loggers write a count of milliseconds, in which 5 is not 500.
                boolean isFraction = at(tokens, i - 1).matches("[.,]");
                builder.appendFraction(
                        ChronoField.NANO_OF_SECOND,
                        isFraction ? 1 : token.length(),
                        isFraction ? 9 : token.length(),
                        false);
            }
        }
        return true;
    }

    private static DateTimeFormatterBuilder start() {
        return new DateTimeFormatterBuilder().parseCaseInsensitive();
    }

    private DateTimeFormatter finish(DateTimeFormatterBuilder builder) {
        // Read strictly, yyyy needs an era.
        return builder.parseDefaulting(ChronoField.ERA, 1).toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
    }

    private static Map<Long, String> shortNames(Enum<?>[] values) {
        Map<Long, String> names = new HashMap<>();
        for (Enum<?> value : values) {
            names.put(names.size() + 1L, value.name().substring(0, 3));
        }
        return names;
    }

    /** The next token in a direction that is no bracket. */
    private String neighbour(int i, int step) {
        int other = i + step;
        while (is(at(tokens, other), "[]")) {
            other += step;
        }
        return at(tokens, other);
    }

    private boolean isEnglishMonth(String token) {
        return isEnglish() && is(token, "ML") && token.length() >= 3 && token.length() <= 4;
    }

    private static boolean isNumber(String token) {
        return is(token, "yuYDdgwWFHhKkmsSAnNp0123456789") || (is(token, "MLQqec") && token.length() <= 2);
    }

    private static boolean isSpace(String token) {
        return token.length() == 1 && Character.isSpaceChar(token.charAt(0));
    }

    private static boolean is(String token, String letters) {
        return !token.isEmpty() && letters.indexOf(token.charAt(0)) >= 0;
    }

    private static String at(List<String> tokens, int i) {
        return i >= 0 && i < tokens.size() ? tokens.get(i) : "";
    }
}
