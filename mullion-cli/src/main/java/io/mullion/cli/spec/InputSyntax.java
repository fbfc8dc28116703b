package io.mullion.cli.spec;

import io.mullion.table.error.BadValueException;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The grammar of the options on how rows are read. */
final class InputSyntax {
    private InputSyntax() {}

    static TimeFormat timeFormat(@Nullable String value, int year, RulesVersion rules) {
        try {
            return rules == RulesVersion.V1 && year == TimeFormat.NO_YEAR
                    ? TimeFormat.ofV1(value)
                    : TimeFormat.of(value, year);
        } catch (BadValueException e) {
            String complaint = "it " + e.getMessage();
            throw new Argument("--time-format", String.valueOf(value))
                    .refuse(
                            year != TimeFormat.NO_YEAR
                                    ? complaint
                                    : complaint
                                            + ". Use epoch-s, epoch-ms, epoch-us, epoch-ns, excel, or a pattern like 'd/M/yyyy H:mm:ss'");
        }
    }

    static int year(String value) {
        if (!value.matches("[12][0-9]{3}")) {
            throw new Argument("--year", value).refuse("give the year of the first row in four digits, like 2024");
        }
        return Integer.parseInt(value);
    }

    static Dialect.Log log(@Nullable String pattern, boolean skipUnmatched) {
        Conflicts.refuseIf("".equals(pattern), "--pattern is empty. Give combined, or a regular expression.");
        try {
            return Dialect.Log.of(pattern, skipUnmatched);
        } catch (BadValueException e) {
            throw new Argument("--pattern", String.valueOf(pattern))
                    .refuse(
                            "it " + e.getMessage()
                                    + ". Give combined, or name a group for each column, as in '^(?<time>\\S+) (?<level>\\w+)'");
        }
    }

    static Dialect.Format format(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "csv" -> Dialect.Format.CSV;
            case "json", "jsonl" -> Dialect.Format.JSON;
            case "logfmt" -> Dialect.Format.LOG;
            case "parquet" -> Dialect.Format.PARQUET;
            default -> throw new Argument("--input-format", value).unknown("csv, json, logfmt or parquet");
        };
    }

    static Charset encoding(String value) {
        try {
            return Charset.forName(value);
        } catch (IllegalArgumentException e) {
            throw new Argument("--encoding", value).unknown("a name like windows-1252, UTF-16 or Shift_JIS");
        }
    }

    static char delimiter(String value) {
        if (value.equals("tab") || value.equals("\\t")) {
            return '\t';
        }
        if (value.length() != 1 || "\"\r\n".contains(value)) {
            throw new Argument("--delimiter", value)
                    .refuse("give one character that is neither a double quote nor a line break, or the word tab");
        }
        return value.charAt(0);
    }

    static long headerLine(String value) {
        return new Argument("--header-line", value).count(value, 1);
    }

    /** Java would take an unknown locale for English, and so read 1,234 wrongly. */
    static Locale locale(String value) {
        Locale locale = Locale.forLanguageTag(value.replace('_', '-').replaceFirst("\\..*", ""));
        if (locale.getLanguage().isEmpty()
                || !Arrays.asList(Locale.getAvailableLocales()).contains(locale)) {
            throw new Argument("--locale", value).unknown("a language tag like en, de, fr or de-CH");
        }
        return locale;
    }

    static Condition condition(String value) {
        var argument = new Argument("--where", value);
        Matcher parts = Pattern.compile("(?s)([^<>=]*?)(<>|=[<>](?= *-?[0-9])|[!<>=]=|[<>=])(.*)")
                .matcher(value);
        if (!parts.matches() || parts.group(1).isBlank() || parts.group(2).matches(".[<>]")) {
            throw argument.refuse("write a column, one of = != < <= > >=, and a value, in quotes: 'price>=10'");
        }
        var condition = new Condition(
                parts.group(1).strip(),
                parts.group(2).replace("==", "="),
                parts.group(3).strip());
        if (!condition.isEquality() && condition.value().matches("|[-+]?[0-9.]*,[0-9.,]*")) {
            throw argument.refuse(
                    "give a value to compare with. Write a number like 1234.5, without commas, even with --locale");
        }
        return condition;
    }
}
