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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code mullion run}, as typed. The resource {@code help/run.txt} describes each flag. */
@Command(name = "run")
public final class RunOptions {
    private static final int MOST_THREADS = 256;

    @Parameters(paramLabel = "FILE")
    private List<String> files = new ArrayList<>();

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ColumnOptions columns = new ColumnOptions();

    @Option(names = "--exact")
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

    @Option(names = "--checkpoint-dir", paramLabel = "DIR")
    private @Nullable String checkpointDir;

    @Option(names = "--checkpoint-every", paramLabel = "DUR")
    private @Nullable String checkpointEvery;

    @Option(names = "--state-dir", paramLabel = "DIR")
    private @Nullable String stateDir;

    @Option(names = "--threads", paramLabel = "N")
    private @Nullable String threads;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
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
        Conflicts.checkConsumerGroup(spec);
        return spec;
    }

    private int threads() {
        if (threads == null) {
            return Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        }
        int count = threads.matches("[0-9]{1,9}") ? Integer.parseInt(threads) : 0;
        Conflicts.refuseIf(
                count < 1 || count > MOST_THREADS,
                "--threads " + Text.quote(threads) + " is not a number of threads. Give a whole number from 1 to "
                        + MOST_THREADS + ".");
        return count;
    }

    public @Nullable String checkpointDir() {
        return checkpointDir;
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
                            : ", or use each row's time of arrival with --processing-time."));
        }
    }
}
