package io.mullion.cli.spec;

import io.mullion.assigners.CalendarWindows.Unit;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grammar of {@code --window}, and of the options that move its edges. */
final class WindowSyntax {
    static final String WINDOWS = "tumbling:1m, sliding:1h/5m, calendar:day, cumulative:1d/1h, session:30m,"
            + " session:30m/8h, batch:100/5s, count:100, count:100/10,"
            + " trailing:20m, trailing:10m,1h, trailing:20 or global";

    private static final long MAX_WINDOWS_PER_ROW = 10_000_000;
    private static final String PERIODS = "hour, day, week, month, quarter or year, or a multiple like 3month";

    private WindowSyntax() {}

    static WindowSpec window(String value) {
        var argument = new Argument("--window", value);
        return switch (argument.kind()) {
            case "tumbling" -> {
                Duration size = argument.positiveDuration(argument.detail("tumbling:1m"));
                yield new WindowSpec.Fixed(size, size);
            }
            case "sliding" -> sliding(argument);
            case "calendar" -> calendar(argument, argument.detail("calendar:day"), null);
            case "cumulative" -> cumulative(argument);
            case "session" -> session(argument);
            case "batch" -> {
                String[] parts = argument.pair("batch:100/5s (rows, then timeout)");
                yield new WindowSpec.Batch(argument.count(parts[0], 1), argument.positiveDuration(parts[1]));
            }
            case "count" -> counted(argument);
            case "trailing" -> trailing(argument);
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
        var windows = new WindowSpec.Fixed(size, slide);
        if (windows.windowsPerRow() > MAX_WINDOWS_PER_ROW) {
            throw argument.refuse("each row would be in more than 10,000,000 windows. Use a longer slide");
        }
        return windows;
    }

    private static WindowSpec calendar(Argument argument, String period, @Nullable Duration step) {
        String word = period.endsWith("s") ? period.substring(0, period.length() - 1) : period;
        for (Unit unit : Unit.values()) {
            String name = WindowSpec.Calendar.word(unit);
            if (word.endsWith(name)) {
                String count = word.substring(0, word.length() - name.length());
                return new WindowSpec.Calendar(unit, count.isEmpty() ? 1 : (int) argument.count(count, 1), step);
            }
        }
        throw argument.unknown(PERIODS + (step == null ? "" : "; or a duration like 1d"));
    }

    private static WindowSpec cumulative(Argument argument) {
        String[] parts = argument.pair("cumulative:1d/1h or cumulative:day/1h (period, then step)");
        Duration step = argument.positiveDuration(parts[1]);
        // A word such as day or 2hours names a period of the calendar here, and not a duration.
        return Stream.of(Unit.values()).anyMatch(unit -> parts[0].matches(".*" + WindowSpec.Calendar.word(unit) + "s?"))
                        || parts[0].matches("[a-zA-Z]{3,}")
                ? calendar(argument, parts[0], step)
                : new WindowSpec.Cumulative(argument.positiveDuration(parts[0]), step);
    }

    private static WindowSpec session(Argument argument) {
        String detail = argument.detail("session:30m");
        if (!detail.contains("/")) {
            return new WindowSpec.Session(argument.positiveDuration(detail), null);
        }
        String[] parts = argument.pair("session:30m/8h (gap, then maximum length)");
        Duration gap = argument.positiveDuration(parts[0]);
        Duration maxLength = argument.positiveDuration(parts[1]);
        if (maxLength.compareTo(gap) < 0) {
            throw argument.refuse("the maximum length is shorter than the gap. Give the gap"
                    + " first and then the maximum, like session:30m/8h");
        }
        return new WindowSpec.Session(gap, maxLength);
    }

    private static WindowSpec counted(Argument argument) {
        String detail = argument.detail("count:100");
        if (!detail.contains("/")) {
            return new WindowSpec.Count(argument.count(detail, 1));
        }
        String[] parts = argument.pair("count:100/10 (size, then slide)");
        return new WindowSpec.SlidingCount(argument.count(parts[0], 1), argument.count(parts[1], 1));
    }

    private static WindowSpec trailing(Argument argument) {
        List<String> labels = Stream.of(
                        argument.detail("trailing:20m, or trailing:20 for rows").split(",", -1))
                .map(String::strip)
                .toList();
        boolean counted = labels.get(0).matches("[0-9]+");
        List<Long> lengths = new ArrayList<>();
        for (String label : labels) {
            if (!label.isEmpty() && label.matches("[0-9]+") != counted) {
                throw argument.refuse("give only durations, like 10m,1h, or only numbers of rows, like 5,20");
            }
            long length = counted
                    ? argument.count(label, 1)
                    : argument.positiveDuration(label).toMillis();
            if (lengths.contains(length)) {
                throw argument.refuse("two lengths are the same. Leave one out");
            }
            lengths.add(length);
        }
        return new WindowSpec.Trailing(List.copyOf(lengths), labels, counted);
    }

    static Duration offset(String value, WindowSpec window) {
        var argument = new Argument("--offset", value);
        Duration offset = argument.signedDuration(value);
        Duration step = window.utcStep();
        if (window instanceof WindowSpec.Calendar) {
            return offset;
        }
        if (step == null) {
            throw argument.refuse(
                    "only tumbling, sliding, calendar and cumulative windows have edges to shift. Leave it out");
        }
        if (offset.abs().compareTo(step) >= 0) {
            throw argument.refuse("an offset must be shorter than the step from one window to the next, which is "
                    + Durations.spell(step) + ". Subtract whole steps from the offset");
        }
        return offset;
    }

    static DayOfWeek weekStart(String value, WindowSpec window) {
        var argument = new Argument("--week-start", value);
        if (!(window instanceof WindowSpec.Calendar calendar && calendar.unit() == Unit.WEEK)) {
            throw argument.refuse("only weeks have a first day. Use --window calendar:week, or leave it out");
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            if (value.length() >= 3 && day.name().startsWith(value.toUpperCase(Locale.ROOT))) {
                return day;
            }
        }
        throw argument.unknown("mon, tue, wed, thu, fri, sat or sun");
    }
}
