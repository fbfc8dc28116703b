package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.explain.Explain;
import io.mullion.cli.explain.Inspect;
import io.mullion.cli.report.Report;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.run.Environment;
import io.mullion.cli.run.Run;
import io.mullion.cli.run.Watcher;
import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatchSpec;
import io.mullion.cli.watch.Prometheus;
import io.mullion.cli.watch.Trace;
import io.mullion.table.spec.RulesVersion;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Gives each subcommand its arguments, and a run its watchers. */
final class Commands {
    private final String[] args;
    private final Environment environment;

    Commands(String[] args, Environment environment) {
        this.args = args;
        this.environment = environment;
    }

    void run() {
        var options = new RunOptions();
        if (parse(new CommandLine(options))) {
            RunSpec spec = options.toSpec(environment.terminal(), false, StoredFlags.rulesIn(options.checkpointDir()));
            Run.execute(spec, environment, watched -> watchers(spec, watched, watched.err()::println))
                    .lines(spec)
                    .forEach(environment.err()::println);
        }
    }

    void explain() {
        var options = new RunOptions();
        var parser = new CommandLine(options);
        RunOptions.describeExplain(parser.getCommandSpec().usageMessage());
        if (parse(parser)) {
            RunSpec spec = options.toSpec(false, true, RulesVersion.V2);
            Run.execute(spec, environment, watched -> {
                var explain = new Explain(spec, watched.out());
                List<Watcher> watchers = watchers(spec, watched, explain::tell);
                watchers.add(explain);
                return watchers;
            });
        }
    }

    void inspect() {
        var options = new InspectOptions();
        if (parse(new CommandLine(options))) {
            Inspect.execute(options, environment.out(), environment.spill());
        }
    }

    /** Returns false if only help was asked for. */
    private boolean parse(CommandLine parser) {
        // A column may be called @timestamp, which is not a file of further arguments.
        if (parser.setExpandAtFiles(false).parseArgs(args).isUsageHelpRequested()) {
            new PrintStream(environment.out(), true, UTF_8)
                    .print(parser.setSeparator(" ").getUsageMessage(Ansi.OFF));
            return false;
        }
        return true;
    }

    private static List<Watcher> watchers(RunSpec spec, Environment environment, Consumer<String> story) {
        WatchSpec watch = spec.watch();
        List<Watcher> watchers = new ArrayList<>();
        if (watch.traced() != null) {
            watchers.add(new Trace(watch.traced(), spec, story));
        }
        if (watch.report() != null) {
            watchers.add(new Report(spec));
        }
        if (watch.metrics() != null) {
            watchers.add(new Prometheus(watch.metrics(), environment.err()));
        }
        return watchers;
    }
}
