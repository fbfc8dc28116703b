package io.mullion.cli.spec;

import io.mullion.table.spec.Dialect;
import io.mullion.table.value.TimeFormat;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The arguments on how a file is laid out in rows and columns, as typed. */
final class DialectOptions {
    @Option(names = "--encoding", paramLabel = "NAME")
    private @Nullable String encoding;

    @Option(names = "--delimiter", paramLabel = "CHAR")
    private @Nullable String delimiter;

    @Option(names = "--quote", paramLabel = "CHAR")
    private @Nullable String quote;

    @Option(names = "--columns", paramLabel = "A,B,C")
    private @Nullable String columns;

    @Option(names = "--json-root", paramLabel = "FIELD")
    private @Nullable String jsonRoot;

    @Option(names = "--missing", paramLabel = "TEXT", parameterConsumer = MarkConsumer.class)
    private List<String> missing = new ArrayList<>();

    @Option(names = "--input-format", paramLabel = "FORMAT")
    private @Nullable String format;

    @Option(names = "--pattern", paramLabel = "REGEX")
    private @Nullable String pattern;

    @Option(names = "--skip-unmatched")
    private boolean skipUnmatched;

    @Option(names = "--year", paramLabel = "YEAR")
    private @Nullable String year;

    @Option(names = "--header-line", paramLabel = "N")
    private @Nullable String headerLine;

    @Option(names = "--keep-totals")
    private boolean keepTotals;

    @Option(names = "--sparse")
    private boolean sparse;

    /** Takes {@code --} for a mark, where picocli would see the end of the options. */
    static final class MarkConsumer implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // The library's signature.
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty() || command.optionsMap().containsKey(words.peek())) {
                throw new ParameterException(command.commandLine(), "--missing needs a text, such as NA or ''");
            }
            List<String> marks = option.getValue();
            marks.add(words.pop());
        }
    }

    Dialect toDialect(@Nullable Locale locale, boolean isStream) {
        Conflicts.refuseIf(
                columns != null && headerLine != null,
                "--columns is for an input without a header, so"
                        + " --header-line does not apply. Leave one of them out.");
        if (jsonRoot != null && jsonRoot.isBlank()) {
            throw new Argument("--json-root", jsonRoot).refuse("name the field that holds the rows, like data");
        }
        return new Dialect(
                checkedFormat(),
                encoding == null ? StandardCharsets.UTF_8 : InputSyntax.encoding(encoding),
                delimiter == null ? null : InputSyntax.delimiter(delimiter),
                quote == null ? null : checkedQuote(quote),
                columns == null ? List.of() : names(columns),
                jsonRoot,
                missing.stream().map(String::strip).toList(),
                headerLine == null ? 0 : InputSyntax.headerLine(headerLine),
                locale,
                keepTotals,
                sparse || !isStream,
                InputSyntax.log(pattern, skipUnmatched));
    }

    int year(boolean hasTime) {
        Conflicts.refuseIf(year != null && !hasTime, "--year needs the time of each row. Name its column with --time.");
        return year == null ? TimeFormat.NO_YEAR : InputSyntax.year(year);
    }

    private Dialect.@Nullable Format checkedFormat() {
        Dialect.Format named = format == null ? null : InputSyntax.format(format);
        if (pattern == null && named != Dialect.Format.LOG) {
            Conflicts.refuseIf(
                    skipUnmatched,
                    "--skip-unmatched is for logs. Add --pattern or --input-format"
                            + " logfmt, or set bad rows aside with --bad-rows FILE.");
            return named;
        }
        refuseForLog("--input-format", pattern == null ? null : format);
        refuseForLog("--delimiter", delimiter);
        refuseForLog("--quote", quote);
        refuseForLog("--columns", columns);
        refuseForLog("--header-line", headerLine);
        refuseForLog("--json-root", jsonRoot);
        return Dialect.Format.LOG;
    }

    private void refuseForLog(String flag, @Nullable String value) {
        Conflicts.refuseIf(
                value != null,
                (pattern != null ? "--pattern" : "--input-format logfmt") + " says how each line is read, so " + flag
                        + " does not apply. Leave one of them out.");
    }

    private String checkedQuote(String value) {
        boolean fits = value.length() == 1
                && !Character.isWhitespace(value.charAt(0))
                && (delimiter == null ? ",;" : delimiter).indexOf(value.charAt(0)) < 0;
        if (!fits && !value.equals(Dialect.NO_QUOTE)) {
            throw new Argument("--quote", value)
                    .refuse("give one character that is neither the delimiter nor white space, or the word none");
        }
        return value;
    }

    private static List<String> names(String value) {
        List<String> names = Stream.of(value.split(",", -1)).map(String::strip).toList();
        if (names.contains("")) {
            throw new Argument("--columns", value).refuse("give each column a name, with commas between them");
        }
        Conflicts.requireDistinct(names, "--columns names ", " twice. Give each column its own name.");
        return names;
    }
}
