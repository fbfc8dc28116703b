package io.mullion.cli.spec;

import io.mullion.table.error.BadValueException;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.AggregateKind;
import io.mullion.table.spec.OutputFormat;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The grammar of each option's value. */
final class OptionSyntax {
    private static final String TRIGGERS = "count:N, every:DUR or delta:COL/N";
    private static final String EVICTORS = "count:N, time:DUR or delta:COL/N";
    static final String AGGREGATES = "count, count:COL, sum:COL, min:COL, max:COL, avg:COL or mean:COL, stddev:COL,"
            + " first:COL, last:COL, distinct:COL, median:COL, a percentile like p99:COL,"
            + " or NAME=EXPR like 'rate=avg(status>=500)'";

    private OptionSyntax() {}

    static Rule trigger(String value) {
        var argument = new Argument("--trigger", value);
        return switch (argument.kind()) {
            case "count" -> new Rule.Count(argument.count(argument.detail("count:100"), 1));
            case "every" -> new Rule.Time(argument.positiveDuration(argument.detail("every:10s")));
            case "delta" -> delta(argument);
            default -> throw argument.unknown(TRIGGERS);
        };
    }

    static Rule early(String value) {
        var argument = new Argument("--early", value);
        if (argument.kind().equals("count")) {
            return new Rule.Count(argument.count(argument.detail("count:100"), 1));
        }
        if (value.contains(":") || value.matches("[0-9]*")) {
            throw argument.unknown("count:N for rows, or a duration like 10s");
        }
        return new Rule.Time(argument.positiveDuration(value));
    }

    static Rule evictor(String value) {
        var argument = new Argument("--evict", value);
        return switch (argument.kind()) {
            case "count" -> new Rule.Count(argument.count(argument.detail("count:100"), 0));
            case "time" -> new Rule.Time(argument.duration(argument.detail("time:10s")));
            case "delta" -> delta(argument);
            default -> throw argument.unknown(EVICTORS);
        };
    }

    private static Rule delta(Argument argument) {
        String[] parts = argument.pair("delta:price/2.5");
        return new Rule.Delta(parts[0], argument.threshold(parts[1]));
    }

    /** A known word and a colon always start the short form, whatever follows. */
    static AggSpec aggregate(String value) {
        var argument = new Argument("--agg", value);
        String word = argument.kind();
        if (value.equals("count")) {
            return new AggSpec.OfColumn(AggregateKind.COUNT, "", null);
        }
        AggregateKind kind = AggregateKind.named(word);
        if (kind == null && (word.contains("=") || word.contains("("))) {
            return new AggSpec.OfExpression(value);
        }
        if (kind == null) {
            throw argument.unknown(AGGREGATES);
        }
        if (kind.takesTwo()) {
            throw argument.refuse("it takes two columns. Write it like 'best=" + word + "(shop, price)'");
        }
        try {
            BigDecimal percent = AggregateKind.percentIn(word);
            return new AggSpec.OfColumn(kind, argument.detail(word + ":price"), percent);
        } catch (BadValueException e) {
            throw argument.refuse(String.valueOf(e.getMessage()));
        }
    }

    static Duration duration(String option, String value) {
        return new Argument(option, value).duration(value);
    }

    /** Null for an option that was not given. */
    static @Nullable Duration positiveDuration(String option, @Nullable String value) {
        return value == null ? null : new Argument(option, value).positiveDuration(value);
    }

    static ZoneId zone(String value) {
        try {
            return ZoneId.of(value);
        } catch (DateTimeException e) {
            throw new Argument("--zone", value)
                    .unknown("a name like America/New_York or UTC, or an offset like +05:30");
        }
    }

    static OutputFormat outputFormat(String value) {
        return switch (value) {
            case "csv" -> OutputFormat.CSV;
            case "jsonl" -> OutputFormat.JSONL;
            case "parquet" -> OutputFormat.PARQUET;
            case "table" -> OutputFormat.TABLE;
            default -> throw new Argument("--format", value).unknown("csv, jsonl, parquet or table");
        };
    }
}
