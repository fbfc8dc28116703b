package io.mullion.cli.spec;

import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.row.Columns;
import io.mullion.cli.spec.OutputSpec.Column;
import io.mullion.cli.spec.OutputSpec.Content;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code mullion run}, as typed. */
@Command(
        name = "run",
        description = "Compute windowed results from CSV or JSON Lines.",
        customSynopsis = "mullion run FILE... --time COL [--key COL]... --window SPEC --agg SPEC...",
        sortOptions = false,
        usageHelpWidth = 120,
        footer = {
            "",
            "A duration (DUR) is a number and a unit: ms, s, m, h or d.",
            "MULLION_OPTS passes options to Java, such as -Xmx8g.",
            "Exit status: 0 done, 1 bad data, 2 bad usage, 130 or 143 stopped by a signal."
        })
public final class RunOptions {
    @Parameters(paramLabel = "FILE", description = "CSV or JSON Lines, gzipped or not; - is standard input.")
    private List<String> files = new ArrayList<>();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--key", paramLabel = "COL", description = "Keep separate windows for each value. Repeatable.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--agg", paramLabel = "SPEC", description = Specs.AGGREGATES + ". Repeatable.")
    private List<String> aggregates = new ArrayList<>();

    @Mixin
    private WindowOptions windows = new WindowOptions();

    @Mixin
    private OrderOptions order = new OrderOptions();

    @Option(names = "--output", paramLabel = "FILE", description = "Write results here, not to standard output.")
    private String output = RunSpec.STANDARD_STREAM;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, jsonl or table. Default: table on a terminal, otherwise csv.")
    private @Nullable String format;

    @Option(
            names = "--checkpoint-dir",
            paramLabel = "DIR",
            description = "Keep checkpoints here. After a crash or a signal, the same command resumes: output files"
                    + " get each result exactly once, standard output at least once.")
    private @Nullable String checkpointDir;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "DUR",
            description = "The time between checkpoints. Default: " + Durability.DEFAULT_INTERVAL + ".")
    private @Nullable String checkpointEvery;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Keep windows in this scratch folder, not in memory: for many keys or large buffers.")
    private @Nullable String stateDir;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /**
     * Checks the arguments, alone and together.
     *
     * @param terminal whether standard output is a terminal
     */
    public RunSpec toSpec(boolean terminal) {
        if (files.isEmpty()) {
            throw new UsageException("There is nothing to read. Name a file, or - for standard input.");
        }
        Windowing windowing = windows.toWindowing(order.lateness());
        WatermarkSpec watermarks = order.toWatermarks(windowing);
        checkTime(windowing, watermarks != null);
        List<AggSpec> aggs = aggregates();
        Conflicts.checkTop(windowing, keys, aggs.get(0));
        InputSpec rows = input.toSpec(List.copyOf(files), inputColumns(windowing, aggs), order.lateOutput() != null);
        return new RunSpec(
                rows,
                windowing,
                watermarks,
                aggs,
                output(windowing, aggs, rows.zone(), terminal),
                Durability.parse(checkpointDir, checkpointEvery, stateDir));
    }

    private void checkTime(Windowing windowing, boolean outOfOrder) {
        if (input.time() != null) {
            return;
        }
        String cure = " the time of each row. Name its column with --time.";
        if (windowing.needsTime()) {
            throw new UsageException((windowing.expiry() != null
                            ? "--expire needs"
                            : "Windows, triggers and evictors that measure time need")
                    + cure);
        }
        if (outOfOrder) {
            throw new UsageException("--out-of-order needs" + cure);
        }
    }

    private List<AggSpec> aggregates() {
        if (aggregates.isEmpty()) {
            throw new UsageException("--agg is missing. Give one or more of " + Specs.AGGREGATES + ".");
        }
        var specs = new ArrayList<AggSpec>();
        var spellings = new ArrayList<String>();
        for (String aggregate : aggregates) {
            AggSpec spec = Specs.aggregate(aggregate);
            specs.add(spec);
            spellings.add(spec.spelling());
        }
        requireDistinct(spellings, "--agg ", " is given twice. Leave one out.");
        return List.copyOf(specs);
    }

    private Columns inputColumns(Windowing windowing, List<AggSpec> aggs) {
        requireDistinct(keys, "--key ", " is given twice. Leave one out.");
        var numbers = new LinkedHashSet<String>();
        var texts = new LinkedHashSet<String>();
        for (AggSpec agg : aggs) {
            if (agg.kind() != AggSpec.Kind.COUNT) {
                (agg.takesText() ? texts : numbers).add(agg.column());
            }
        }
        if (windowing.trigger() instanceof Rule.Delta delta) {
            numbers.add(delta.column());
        }
        if (windowing.evictor() instanceof Rule.Delta delta) {
            numbers.add(delta.column());
        }
        return new Columns(input.time(), List.copyOf(keys), List.copyOf(numbers), List.copyOf(texts));
    }

    private List<Column> outputColumns(Windowing windowing, List<AggSpec> aggs) {
        var columns = new ArrayList<Column>();
        for (String key : keys) {
            columns.add(new Column(key, Content.TEXT));
        }
        if (windowing.window().isTimed()) {
            columns.add(new Column("window_start", Content.TEXT));
            columns.add(new Column("window_end", Content.TEXT));
        }
        if (windowing.showsTiming()) {
            columns.add(new Column("timing", Content.TEXT));
        }
        for (AggSpec agg : aggs) {
            columns.add(new Column(agg.heading(), agg.passesTextOn() ? Content.VALUE : Content.NUMBER));
        }
        return List.copyOf(columns);
    }

    private OutputSpec output(Windowing windowing, List<AggSpec> aggs, ZoneId zoneId, boolean terminal) {
        List<Column> columns = outputColumns(windowing, aggs);
        OutputFormat usual = terminal && output.equals(RunSpec.STANDARD_STREAM) ? OutputFormat.TABLE : OutputFormat.CSV;
        OutputFormat chosen = format == null ? usual : Specs.outputFormat(format);
        if (chosen == OutputFormat.JSONL) {
            requireDistinct(
                    columns.stream().map(Column::name).toList(),
                    "Two fields of each result would be named ",
                    ". Rename the key column, or use --format csv.");
        }
        return new OutputSpec(
                output,
                order.lateOutput(),
                chosen,
                columns,
                windowing.window().isTimed(),
                windowing.showsTiming(),
                zoneId);
    }

    private static void requireDistinct(List<String> values, String before, String after) {
        var seen = new HashSet<String>();
        for (String value : values) {
            if (!seen.add(value)) {
                throw new UsageException(before + Text.quote(value) + after);
            }
        }
    }
}
