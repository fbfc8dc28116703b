package io.mullion.cli.spec;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.plan.ColumnPlanner;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code mullion run}, as typed. */
@Command(
        name = "run",
        description = "Compute windowed results from CSV, JSON, Parquet, logs or Kafka.",
        customSynopsis = "mullion run FILE... --time COL [--key COL]... --window SPEC --agg SPEC...",
        sortOptions = false,
        usageHelpWidth = 120,
        footer = {
            "",
            "Examples:",
            "  mullion run samples/sales.csv --time time --key shop --window tumbling:1h --agg count --agg sum:amount",
            "  mullion run samples/sales.csv --time time --window sliding:1h/15m --agg p90:amount --format jsonl",
            "  mullion run samples/sales.csv --time time --key shop --window session:30m --agg count --report sales.html",
            "  mullion run samples/access.log --pattern combined --time time --window tumbling:1m --agg 'rate=avg(status>=500)'",
            "  mullion run kafka://localhost:9092/clicks --key page --window tumbling:1m --agg count --out-of-order 5s",
            "",
            "A duration (DUR) is a number and a unit: ms, s, m, h or d.",
            "An expression (EXPR) is a small subset of SQL, with 'text' in single quotes. See docs/reference/command/expressions.md.",
            "MULLION_OPTS passes options to Java, such as -Xmx8g.",
            "Exit status: 0 done, 1 bad data, 2 bad usage, 130 or 143 stopped by a signal."
        })
public final class RunOptions {
    private static final int MOST_THREADS = 256;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "CSV, JSON, Parquet or a log, also in gzip or zstd; a folder or a quoted glob; - is standard input; or kafka://HOST:PORT/TOPIC.")
    private List<String> files = new ArrayList<>();

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ColumnOptions columns = new ColumnOptions();

    @Option(
            names = "--exact",
            description = "Never estimate a percentile or a distinct count, whatever memory that takes. Default: exact"
                    + " up to 100,000 different values in a window, or 1,000 where windows overlap.")
    private boolean exact;

    @Mixin
    private WindowOptions windows = new WindowOptions();

    @Mixin
    private OrderOptions order = new OrderOptions();

    @Mixin
    private SourceOptions source = new SourceOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private WatchOptions watch = new WatchOptions();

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
            names = "--threads",
            paramLabel = "N",
            description = "How many threads parse the input. It changes no result. Default: one for each core.")
    private @Nullable String threads;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /**
     * Checks the arguments, alone and together.
     *
     * @param terminal whether standard output is a terminal
     * @param dry whether the run is only to be explained. It then ends with the input as that is now, and writes nothing
     */
    public RunSpec toSpec(boolean terminal, boolean dry, RulesVersion rules) {
        if (files.isEmpty()) {
            throw new UsageException("There is nothing to read. Name a file, or - for standard input.");
        }
        WindowingSpec windowing = windows.toWindowing(order.lateness(), order.processingTime());
        WatermarkSpec watermarks = order.toWatermarks(windowing);
        SourceSpec asked = source.toSpec(files, output.topic());
        SourceSpec from = dry ? asked.asItIsNow() : asked;
        Durability durability = Durability.parse(checkpointDir, checkpointEvery, stateDir);
        if (from.topic() == null && !windowing.processingTime()) {
            checkTime(windowing, watermarks != null);
        }
        List<String> keys = columns.keys();
        Dialect dialect = input.dialect(from.topic() != null || from.isEndless());
        ColumnPlanner.Planned planned = ColumnPlanner.plan(
                columns.toFlags(input.times(), input.where(), windowing), input.conventions(dialect, rules));
        Conflicts.checkTop(windowing, keys, planned.results().outputs().get(0));
        InputSpec rows = input.toSpec(
                List.copyOf(files),
                planned,
                dialect,
                order.lateOutput() != null,
                rules,
                windowing.fill() && !windowing.processingTime() && rules != RulesVersion.V1
                        ? new InputSpec.Fill(watermarks == null ? null : watermarks.maxJump())
                        : null);
        var spec = new RunSpec(
                from,
                rows,
                windowing,
                watermarks,
                planned.results(),
                exact,
                output.toSpec(keys, windowing, planned.results(), rows.zone(), order.lateOutput(), terminal, rules),
                dry ? new Durability(null, durability.interval(), stateDir) : durability,
                watch.toSpec(keys, dry),
                threads());
        Conflicts.checkEndless(spec);
        return spec;
    }

    private int threads() {
        if (threads == null) {
            return Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        }
        int count = threads.matches("[0-9]{1,9}") ? Integer.parseInt(threads) : 0;
        Conflicts.refuseIf(
                count < 1 || count > MOST_THREADS,
                "--threads " + Text.quote(threads) + " is no number of threads. Give one from 1 to " + MOST_THREADS
                        + ".");
        return count;
    }

    public @Nullable String checkpointDir() {
        return checkpointDir;
    }

    /** Makes the help that of {@code mullion explain}, which takes the same arguments. */
    public static void describeExplain(UsageMessageSpec help) {
        help.customSynopsis("mullion explain ARGUMENTS OF RUN [--trace KEY]")
                .description(
                        "Show the plan of a run, how disordered its input is, and which --out-of-order it needs. It reads the input as that is now, and writes no output and no checkpoint.")
                .footer(
                        "",
                        "Examples:",
                        "  mullion explain samples/sales.csv --time time --key shop --window tumbling:1h --agg count",
                        "  mullion explain samples/sales.csv --time time --key shop --window session:30m --agg count --trace harbour");
    }

    private void checkTime(WindowingSpec windowing, boolean outOfOrder) {
        if (input.times().isEmpty() && (windowing.needsTime() || outOfOrder)) {
            String subject = windowing.expiry() != null
                    ? "--expire needs"
                    : windowing.trailing() != null
                            ? "A trailing window needs"
                            : windowing.needsTime()
                                    ? "Windows, triggers and evictors that measure time need"
                                    : "--out-of-order needs";
            throw new UsageException(subject + " the time of each row. Name its column with --time"
                    + (outOfOrder || windowing.trailing() != null
                            ? "."
                            : ", or go by arrival with --processing-time."));
        }
    }
}
