package io.mullion.cli.run;

import io.mullion.cli.spec.OutputName;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.Text;
import io.mullion.table.output.Compression;
import io.mullion.table.spec.OutputFormat;
import io.mullion.table.spec.OutputSpec;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Warns of each output whose name promises something other than the file will hold. */
final class NameWarnings {
    private static final String PARQUET = "Parquet";

    private final RunSpec spec;
    private final PrintStream err;

    private NameWarnings(RunSpec spec, PrintStream err) {
        this.spec = spec;
        this.err = err;
    }

    static void print(RunSpec spec, PrintStream err) {
        var warnings = new NameWarnings(spec, err);
        OutputSpec output = spec.output();
        String results = switch (output.format()) {
            case CSV -> "CSV";
            case JSONL -> "JSON Lines";
            case TABLE -> "a table";
            case PARQUET -> PARQUET;
        };
        warnings.check("--output", output.file(), results, output.formatGiven() ? null : output.format());
        warnings.check("--late-output", output.lateFile(), "rows in the input's format", null);
        warnings.check("--bad-rows", spec.input().badRows(), "CSV", OutputFormat.CSV);
        warnings.check("--report", spec.watch().report(), "HTML", null);
    }

    /** @param format the file's, or null if the user has chosen it and so knows it */
    private void check(String option, @Nullable String file, String content, @Nullable OutputFormat format) {
        if (file == null) {
            return;
        }
        OutputName name = OutputName.of(file);
        Compression compression = OutputName.heeded(file, spec.rules()).compression();
        if (name.promisesOtherFormat()
                || (name.promised() == OutputFormat.PARQUET && !content.equals(PARQUET))
                || (format != null && name.promisesTextRows() && name.promised() != format)
                || name.compression() != compression) {
            err.println(Text.escape("Warning: " + option + " " + file + " will hold " + content
                    + (compression == Compression.NONE
                            ? " as plain text"
                            : " in " + compression.name().toLowerCase(Locale.ROOT))
                    + ", which is not what its name says."
                    + " Give it a name that fits, or convert it afterwards."));
        }
    }
}
