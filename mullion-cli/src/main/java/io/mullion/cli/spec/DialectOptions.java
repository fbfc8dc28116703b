package io.mullion.cli.spec;

import io.mullion.table.spec.Dialect;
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
    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    private @Nullable String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates columns. Default: a comma, semicolon or tab, as in the header.")
    private @Nullable String delimiter;

    @Option(
            names = "--quote",
            paramLabel = "CHAR",
            description = "What encloses fields, or none. Default: a double quote.")
    private @Nullable String quote;

    @Option(names = "--columns", paramLabel = "A,B,C", description = "The names of the columns, if there is no header.")
    private @Nullable String columns;

    @Option(names = "--json-root", paramLabel = "FIELD", description = "The array of rows inside a JSON wrapper.")
    private @Nullable String jsonRoot;

    @Option(
            names = "--missing",
            paramLabel = "TEXT",
            parameterConsumer = MarkConsumer.class,
            description = "What marks a missing value, in place of NA, null and the like. Repeatable.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "csv, json (also jsonl) or parquet. Default: the input tells.")
    private @Nullable String format;

    @Option(
            names = "--header-line",
            paramLabel = "N",
            description = "The line of the header. Default: the first that holds the named columns.")
    private @Nullable String headerLine;

    @Option(names = "--keep-totals", description = "Take a row that is labelled Total for a row like any other.")
    private boolean keepTotals;

    @Option(names = "--sparse", description = "Allow a field that the first 100 rows of a topic or followed file lack.")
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
                "--columns is for an input without a header, so --header-line does not apply. Leave one of them out.");
        if (jsonRoot != null && jsonRoot.isBlank()) {
            throw new Argument("--json-root", jsonRoot).refuse("name the field that holds the rows, like data");
        }
        return new Dialect(
                format == null ? null : InputSpecs.format(format),
                encoding == null ? StandardCharsets.UTF_8 : InputSpecs.encoding(encoding),
                delimiter == null ? null : InputSpecs.delimiter(delimiter),
                quote == null ? null : checkedQuote(quote),
                columns == null ? List.of() : names(columns),
                jsonRoot,
                missing.stream().map(String::strip).toList(),
                headerLine == null ? 0 : InputSpecs.headerLine(headerLine),
                locale,
                keepTotals,
                sparse || !isStream);
    }

    private String checkedQuote(String value) {
        boolean fits = value.length() == 1
                && !Character.isWhitespace(value.charAt(0))
                && (delimiter == null ? ",;" : delimiter).indexOf(value.charAt(0)) < 0;
        if (!fits && !value.equals(Dialect.NO_QUOTE)) {
            throw new Argument("--quote", value).refuse("give none, or one character but no delimiter or white space");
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
