package io.mullion.cli.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.row.Columns;
import io.mullion.cli.value.TimeFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param where what a row must meet, all of it
 * @param keepOriginals whether each row carries its own text, in case it turns out to be late
 * @param badRows the file in which bad rows are set aside, or null if one stops the run
 */
public record InputSpec(
        List<String> files,
        Columns columns,
        TimeFormat timeFormat,
        ZoneId zone,
        Dialect dialect,
        List<Condition> where,
        boolean keepOriginals,
        @Nullable String badRows) {

    /** Gives each flag that decides which rows come out, with its value, or with null while it has its default. */
    public void describe(BiConsumer<String, @Nullable String> flags) {
        flags.accept("--time", columns.time());
        flags.accept("--time-format", timeFormat.spelling());
        flags.accept(
                "--zone",
                zone.normalized().equals(ZoneOffset.UTC)
                        ? null
                        : zone.normalized().getId());
        columns.keys().forEach(key -> flags.accept("--key", key));
        where.stream().map(Condition::spelling).sorted().forEach(condition -> flags.accept("--where", condition));
        Dialect.Format format = dialect.format();
        Character delimiter = dialect.delimiter();
        Locale locale = dialect.locale();
        flags.accept("--input-format", format == null ? null : format.name().toLowerCase(Locale.ROOT));
        flags.accept(
                "--encoding",
                dialect.encoding().equals(UTF_8) ? null : dialect.encoding().name());
        flags.accept(
                "--delimiter", delimiter == null ? null : delimiter.toString().replace("\t", "tab"));
        flags.accept("--header-line", dialect.headerLine() == 0 ? null : Long.toString(dialect.headerLine()));
        flags.accept("--locale", locale == null ? null : locale.toLanguageTag());
        flags.accept("--keep-totals", dialect.keepTotals() ? "" : null);
    }
}
