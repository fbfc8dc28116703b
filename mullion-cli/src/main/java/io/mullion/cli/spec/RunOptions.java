package io.mullion.cli.spec;

import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.row.Columns;
import io.mullion.cli.spec.OutputSpec.Column;
import io.mullion.cli.spec.OutputSpec.Content;
import io.mullion.cli.value.TimeFormat;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The column of times: ISO 8601, or epoch seconds or milliseconds.")
    private @Nullable String time;

    @Option(
            names = "--time-format",
            paramLabel = "UNIT",
            description = "epoch-s or epoch-ms, where a number's size does not tell.")
    private @Nullable String timeFormat;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of the output, and of times without an offset. Default: UTC.")
    private @Nullable String zone;

    @Option(names = "--key", paramLabel = "COL", description = "Keep separate windows for each value. Repeatable.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--window", paramLabel = "SPEC", description = Specs.WINDOWS + ".")
    private @Nullable String window;

    @Option(names = "--agg", paramLabel = "SPEC", description = Specs.AGGREGATES + ". Repeatable.")
    private List<String> aggregates = new ArrayList<>();

    @Option(names = "--offset", paramLabel = "DUR", description = "Shift tumbling or sliding windows from UTC.")
    private @Nullable String offset;

    @Option(names = "--trigger", paramLabel = "SPEC", description = "When to fire: " + Specs.TRIGGERS + ".")
    private @Nullable String trigger;

    @Option(names = "--purge", description = "Empty a window each time it fires.")
    private boolean purge;

    @Option(names = "--evict", paramLabel = "SPEC", description = "What to keep at a firing: " + Specs.EVICTORS + ".")
    private @Nullable String evictor;

    @Option(names = "--evict-after", description = "Evict after computing the result, not before.")
    private boolean evictAfter;

    @Option(
            names = "--out-of-order",
            paramLabel = "DUR",
            description = "Take rows as they come, wait this long for stragglers, and stream results out."
                    + " Without it, rows count as if sorted by time.")
    private @Nullable String outOfOrder;

    @Option(
            names = "--lateness",
            paramLabel = "DUR",
            description = "Keep a window this long past its end, and fire again for each straggler.")
    private @Nullable String lateness;

    @Option(names = "--late-output", paramLabel = "FILE", description = "Write late rows here, as they came.")
    private @Nullable String lateOutput;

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
        Windowing windowing = windowing();
        checkTime(windowing);
        checkLateRows(windowing);
        List<AggSpec> aggs = aggregates();
        ZoneId zoneId = zone == null ? ZoneOffset.UTC : Specs.zone(zone);
        return new RunSpec(
                new InputSpec(
                        List.copyOf(files),
                        inputColumns(windowing, aggs),
                        timeFormat == null ? TimeFormat.AUTO : Specs.timeFormat(timeFormat),
                        zoneId,
                        lateOutput != null),
                windowing,
                outOfOrder == null ? null : Specs.duration("--out-of-order", outOfOrder),
                aggs,
                output(outputColumns(windowing, aggs), zoneId, terminal),
                Durability.parse(checkpointDir, checkpointEvery, stateDir));
    }

    private Windowing windowing() {
        if (window == null) {
            throw new UsageException("--window is missing. Give one like " + Specs.WINDOWS + ".");
        }
        WindowSpec spec = Specs.window(window);
        return new Windowing(
                spec,
                offset == null ? Duration.ZERO : Specs.offset(offset, spec),
                trigger == null ? null : Specs.trigger(trigger),
                purge,
                evictor == null ? null : Specs.evictor(evictor),
                evictAfter,
                lateness == null ? Duration.ZERO : Specs.duration("--lateness", lateness));
    }

    private void checkTime(Windowing windowing) {
        if (time != null) {
            return;
        }
        String cure = " the time of each row. Name its column with --time.";
        if (windowing.needsTime()) {
            throw new UsageException("Windows, triggers and evictors that measure time need" + cure);
        }
        if (outOfOrder != null || timeFormat != null) {
            throw new UsageException((outOfOrder != null ? "--out-of-order" : "--time-format") + " needs" + cure);
        }
    }

    private void checkLateRows(Windowing windowing) {
        if (lateness == null && lateOutput == null) {
            return;
        }
        String option = lateness != null ? "--lateness" : "--late-output";
        if (!windowing.window().isTimed()) {
            throw new UsageException("No row is ever late for a count or global window. Leave " + option + " out.");
        }
        if (outOfOrder == null) {
            throw new UsageException("Without --out-of-order, rows count as sorted and none is late."
                    + " Add --out-of-order DUR, or leave " + option + " out.");
        }
    }

    private List<AggSpec> aggregates() {
        if (aggregates.isEmpty()) {
            throw new UsageException("--agg is missing. Give one or more of " + Specs.AGGREGATES + ".");
        }
        requireDistinct(aggregates, "--agg ", " is given twice. Leave one out.");
        return aggregates.stream().map(Specs::aggregate).toList();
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
        return new Columns(time, List.copyOf(keys), List.copyOf(numbers), List.copyOf(texts));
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
        for (AggSpec agg : aggs) {
            columns.add(new Column(agg.heading(), agg.takesText() ? Content.VALUE : Content.NUMBER));
        }
        return List.copyOf(columns);
    }

    private OutputSpec output(List<Column> columns, ZoneId zoneId, boolean terminal) {
        OutputFormat usual = terminal && output.equals(RunSpec.STANDARD_STREAM) ? OutputFormat.TABLE : OutputFormat.CSV;
        OutputFormat chosen = format == null ? usual : Specs.outputFormat(format);
        if (chosen == OutputFormat.JSONL) {
            requireDistinct(
                    columns.stream().map(Column::name).toList(),
                    "Two fields of each result would be named ",
                    ". Rename the key column, or use --format csv.");
        }
        return new OutputSpec(output, lateOutput, chosen, columns, zoneId);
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
