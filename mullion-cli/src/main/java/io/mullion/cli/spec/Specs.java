package io.mullion.cli.spec;

import io.mullion.cli.value.TimeFormat;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;

/** The grammar of each option's value. */
final class Specs {
    static final String WINDOWS = "tumbling:1m, sliding:1h/5m, session:30m, count:100, count:100/10 or global";
    static final String TRIGGERS = "count:N, every:DUR or delta:COL/N";
    static final String EVICTORS = "count:N, time:DUR or delta:COL/N";
    static final String AGGREGATES = "count, sum:COL, min:COL, max:COL, avg:COL, stddev:COL, first:COL or last:COL";

    private static final long MAX_WINDOWS_PER_ROW = 10_000_000;

    private Specs() {}

    static WindowSpec window(String value) {
        var argument = new Argument("--window", value);
        return switch (argument.kind()) {
            case "tumbling" -> {
                Duration size = argument.positiveDuration(argument.detail("tumbling:1m"));
                yield new WindowSpec.Fixed(size, size);
            }
            case "sliding" -> sliding(argument);
            case "session" -> new WindowSpec.Session(argument.positiveDuration(argument.detail("session:30m")));
            case "count" -> counted(argument);
            case "global" -> {
                argument.requireNoDetail();
                yield new WindowSpec.Global();
            }
            default -> throw argument.unknown(WINDOWS);
        };
    }

    private static WindowSpec sliding(Argument argument) {
        String[] parts = argument.pair("sliding:1h/5m (size, then slide)");
        Duration size = argument.positiveDuration(parts[0]);
        Duration slide = argument.positiveDuration(parts[1]);
        if (size.toMillis() / slide.toMillis() > MAX_WINDOWS_PER_ROW) {
            throw argument.refuse("each row would be in more than 10,000,000 windows. Use a longer slide");
        }
        return new WindowSpec.Fixed(size, slide);
    }

    private static WindowSpec counted(Argument argument) {
        String detail = argument.detail("count:100");
        if (!detail.contains("/")) {
            return new WindowSpec.Count(argument.count(detail, 1));
        }
        String[] parts = argument.pair("count:100/10 (size, then slide)");
        return new WindowSpec.SlidingCount(argument.count(parts[0], 1), argument.count(parts[1], 1));
    }

    static Rule trigger(String value) {
        var argument = new Argument("--trigger", value);
        return switch (argument.kind()) {
            case "count" -> new Rule.Count(argument.count(argument.detail("count:100"), 1));
            case "every" -> new Rule.Time(argument.positiveDuration(argument.detail("every:10s")));
            case "delta" -> delta(argument);
            default -> throw argument.unknown(TRIGGERS);
        };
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

    static AggSpec aggregate(String value) {
        var argument = new Argument("--agg", value);
        if (argument.kind().equals("count")) {
            argument.requireNoDetail();
            return new AggSpec(AggSpec.Kind.COUNT, "");
        }
        for (AggSpec.Kind kind : AggSpec.Kind.values()) {
            if (kind.word().equals(argument.kind())) {
                return new AggSpec(kind, argument.detail(kind.word() + ":price"));
            }
        }
        throw argument.unknown(AGGREGATES);
    }

    static Duration duration(String option, String value) {
        return new Argument(option, value).duration(value);
    }

    static Duration offset(String value, WindowSpec window) {
        var argument = new Argument("--offset", value);
        Duration offset = argument.signedDuration(value);
        if (!(window instanceof WindowSpec.Fixed fixed)) {
            throw argument.refuse("only tumbling and sliding windows have edges to shift. Leave it out");
        }
        if (offset.abs().compareTo(fixed.slide()) >= 0) {
            throw argument.refuse("an offset must be shorter than the step from one window to the next."
                    + " Take whole steps off it");
        }
        return offset;
    }

    static ZoneId zone(String value) {
        try {
            return ZoneId.of(value);
        } catch (DateTimeException e) {
            throw new Argument("--zone", value)
                    .unknown("a name like America/New_York or UTC, or an offset like +05:30");
        }
    }

    static TimeFormat timeFormat(String value) {
        return switch (value) {
            case "epoch-s" -> TimeFormat.EPOCH_SECONDS;
            case "epoch-ms" -> TimeFormat.EPOCH_MILLIS;
            default ->
                throw new Argument("--time-format", value).unknown("epoch-s or epoch-ms; ISO 8601 needs no flag");
        };
    }

    static OutputFormat outputFormat(String value) {
        return switch (value) {
            case "csv" -> OutputFormat.CSV;
            case "jsonl" -> OutputFormat.JSONL;
            case "table" -> OutputFormat.TABLE;
            default -> throw new Argument("--format", value).unknown("csv, jsonl or table");
        };
    }
}
