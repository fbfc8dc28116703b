package io.mullion.table.spec;

import io.mullion.table.expr.Conventions;
import io.mullion.table.row.Columns;
import io.mullion.table.value.MissingMarks;
import io.mullion.table.value.TimeFormat;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param where what a row must meet, all of it
 * @param keepOriginals whether each row carries its own text, in case it turns out to be late
 * @param fill null unless windows are filled up to the time of the last row, whether or not that is left out
 * @param badRows the file in which bad rows are set aside, or null if one stops the run
 */
public record InputSpec(
        List<String> files,
        Columns columns,
        TimeFormat timeFormat,
        ZoneId zone,
        Dialect dialect,
        List<Condition> where,
        RowProgram program,
        boolean keepOriginals,
        @Nullable String badRows,
        RulesVersion rules,
        @Nullable Fill fill) {
    /** The file name that stands for standard input or standard output. */
    public static final String STANDARD_STREAM = "-";

    /** How far the times of rows that are left out are trusted. */
    public record Fill(@Nullable Duration maxJump) {}

    public InputSpec withFiles(List<String> others) {
        return new InputSpec(
                others, columns, timeFormat, zone, dialect, where, program, keepOriginals, badRows, rules, fill);
    }

    /** Whether {@code --where} or {@code --filter} may leave rows out. */
    public boolean filters() {
        return !where.isEmpty() || !program.filters().isEmpty();
    }

    /** Names the flags that may leave rows out. */
    public String filterFlags() {
        return program.filters().isEmpty() ? "--where" : where.isEmpty() ? "--filter" : "--where and --filter";
    }

    /** The columns of the input that spell the time. There are none if an expression gives it. */
    public List<String> timeColumns() {
        return program.time() == null ? columns.times() : List.of();
    }

    /** The columns of the input that spell the key. There are none if an expression gives it. */
    public List<String> keyColumns() {
        return program.key().isEmpty() ? columns.keys() : List.of();
    }

    public Conventions conventions() {
        return conventions(zone, timeFormat, dialect, rules);
    }

    public static Conventions conventions(ZoneId zone, TimeFormat timeFormat, Dialect dialect, RulesVersion rules) {
        MissingMarks stated = dialect.missing().isEmpty() ? null : MissingMarks.only(dialect.missing());
        return new Conventions(
                zone,
                timeFormat,
                dialect.locale(),
                stated != null ? stated : MissingMarks.WORDS,
                stated != null ? stated : rules.usualMarksInNumbers());
    }

    /** Gives each flag that decides which rows come out, with its value, or with null while it has its default. */
    public void describe(BiConsumer<String, @Nullable String> flags) {
        columns.times().forEach(time -> flags.accept("--time", time));
        flags.accept("--time-format", timeFormat.spelling());
        flags.accept("--year", timeFormat.year() == TimeFormat.NO_YEAR ? null : Integer.toString(timeFormat.year()));
        flags.accept(
                "--zone",
                zone.normalized().equals(ZoneOffset.UTC)
                        ? null
                        : zone.normalized().getId());
        columns.keys().forEach(key -> flags.accept("--key", key));
        where.stream().map(Condition::spelling).sorted().forEach(condition -> flags.accept("--where", condition));
        dialect.describe(flags);
        program.flags().forEach(flag -> flags.accept(flag.flag(), flag.value()));
    }
}
