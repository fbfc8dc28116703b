package io.mullion.table.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.error.BadValueException;
import io.mullion.table.value.NamedPattern;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the flags say about how the inputs are written.
 *
 * @param format null if each input tells for itself
 * @param delimiter null if the header tells
 * @param quote one character, or {@link #NO_QUOTE}; null if it is the double quote, which between tabs may be text
 * @param columns the names for an input without a header; empty if it has one
 * @param jsonRoot the path of the array that holds the rows; null if they are in no wrapper
 * @param missing the marks for a missing value; empty for the usual ones
 * @param headerLine counted from 1; 0 if the names of the columns tell
 * @param locale null if numbers have a decimal point and no separators
 * @param keepTotals whether a row that is labelled as a total is a row like any other
 * @param sparse whether a JSON field may be absent from all early rows, as it may wherever the input surely ends
 */
public record Dialect(
        @Nullable Format format,
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable String quote,
        List<String> columns,
        @Nullable String jsonRoot,
        List<String> missing,
        long headerLine,
        @Nullable Locale locale,
        boolean keepTotals,
        boolean sparse,
        Log log) {

    public static final String NO_QUOTE = "none";

    /** The formats of a file. */
    public enum Format {
        CSV,
        JSON,
        PARQUET,
        /** What a pattern describes, or else logfmt. */
        LOG
    }

    /**
     * How the lines of a log are read.
     *
     * @param pattern as it was written; null for logfmt, and for what is no log
     * @param regex null unless the pattern is a regular expression
     */
    public record Log(@Nullable String pattern, @Nullable NamedPattern regex, boolean skipUnmatched) {
        public static final Log NONE = new Log(null, null, false);

        /** Throws {@link BadValueException} if the pattern is neither {@code combined} nor a regular expression. */
        public static Log of(@Nullable String pattern, boolean skipUnmatched) {
            return new Log(
                    pattern,
                    pattern == null || pattern.equals("combined") ? null : new NamedPattern(pattern),
                    skipUnmatched);
        }
    }

    public boolean isLog() {
        return format == Format.LOG;
    }

    private @Nullable String formatName() {
        if (isLog()) {
            return log.pattern == null ? "logfmt" : null;
        }
        return format == null ? null : format.name().toLowerCase(Locale.ROOT);
    }

    /** Gives each flag with its value, or with null while it has its default. Checkpoints depend on their order. */
    void describe(BiConsumer<String, @Nullable String> flags) {
        flags.accept("--input-format", formatName());
        flags.accept("--encoding", encoding.equals(UTF_8) ? null : encoding.name());
        flags.accept(
                "--delimiter", delimiter == null ? null : delimiter.toString().replace("\t", "tab"));
        flags.accept("--header-line", headerLine == 0 ? null : Long.toString(headerLine));
        flags.accept("--locale", locale == null ? null : locale.toLanguageTag());
        flags.accept("--keep-totals", keepTotals ? "" : null);
        flags.accept("--quote", quote);
        flags.accept("--columns", columns.isEmpty() ? null : String.join(",", columns));
        flags.accept("--json-root", jsonRoot);
        flags.accept("--pattern", log.pattern);
        flags.accept("--skip-unmatched", log.skipUnmatched ? "" : null);
        // An empty value would make it a switch.
        missing.stream()
                .map(mark -> mark.isEmpty() ? "''" : mark)
                .distinct()
                .sorted()
                .forEach(mark -> flags.accept("--missing", mark));
    }
}
