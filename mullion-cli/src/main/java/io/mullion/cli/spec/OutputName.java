package io.mullion.cli.spec;

import io.mullion.table.output.Compression;
import io.mullion.table.spec.OutputFormat;
import io.mullion.table.spec.RulesVersion;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an output file says about its content, in any letter case.
 *
 * @param compression what an ending such as {@code .gz} or {@code .zst} asks for
 * @param extension the last one before that, in lower case and without its dot; may be empty
 */
public record OutputName(Compression compression, String extension) {
    private static final Set<String> TEXT_FORMATS = Set.of("csv", "tsv", "jsonl", "ndjson", "json");

    private static final Set<String> OTHER_FORMATS = Set.of(
            "pq", "orc", "avro", "arrow", "feather", "xlsx", "xls", "ods", "sqlite", "duckdb", "xml", "yaml", "yml",
            "pdf", "gz", "gzip", "zst", "zstd", "bz2", "xz", "lz4", "snappy", "br", "zip", "7z", "tar", "tgz");

    public static OutputName of(String file) {
        String name = Topic.is(file) ? "" : file.toLowerCase(Locale.ROOT);
        String plain = name.replaceFirst("\\.(gz|gzip|zstd?)\\z", "");
        Compression compression = plain.equals(name)
                ? Compression.NONE
                : name.startsWith(".gz", plain.length()) ? Compression.GZIP : Compression.ZSTD;
        int dot = plain.lastIndexOf('.');
        return new OutputName(compression, dot < 0 ? "" : plain.substring(dot + 1));
    }

    /** What the name says to a run with these rules. Release 0.1.0 ignored the names of outputs. */
    public static OutputName heeded(String file, RulesVersion rules) {
        return of(rules == RulesVersion.V1 ? "" : file);
    }

    /** The format that the name promises, or null if it promises none that Mullion writes. */
    public @Nullable OutputFormat promised() {
        return switch (extension) {
            case "csv" -> OutputFormat.CSV;
            case "jsonl", "ndjson" -> OutputFormat.JSONL;
            case "parquet" -> OutputFormat.PARQUET;
            default -> null;
        };
    }

    /** The format that comes nearest to what the name promises. */
    OutputFormat nearest() {
        return Objects.requireNonNullElse(promised(), extension.equals("json") ? OutputFormat.JSONL : OutputFormat.CSV);
    }

    /** Whether the name promises rows as text, in one of the forms that an input can have. */
    public boolean promisesTextRows() {
        return TEXT_FORMATS.contains(extension);
    }

    /** Whether the name promises a format or a compression that the output does not have. */
    public boolean promisesOtherFormat() {
        return OTHER_FORMATS.contains(extension);
    }
}
