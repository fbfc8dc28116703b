package io.mullion.cli.spec;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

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
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "csv, or json (also jsonl). Default: the input tells.")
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

    Dialect toDialect(@Nullable Locale locale, boolean isStream) {
        return new Dialect(
                format == null ? null : InputSpecs.format(format),
                encoding == null ? StandardCharsets.UTF_8 : InputSpecs.encoding(encoding),
                delimiter == null ? null : InputSpecs.delimiter(delimiter),
                headerLine == null ? 0 : InputSpecs.headerLine(headerLine),
                locale,
                keepTotals,
                sparse || !isStream);
    }
}
