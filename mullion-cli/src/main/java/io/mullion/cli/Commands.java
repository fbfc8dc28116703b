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
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.spec.RulesVersion;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;

/** The subcommands. Each parses its arguments and starts its work. */
final class Commands {
    private static final List<String> NAMES = List.of("run", "explain", "inspect");

    private final Environment environment;

    Commands(Environment environment) {
        this.environment = environment;
    }

    void execute(String command, String[] args) {
        switch (command) {
            case "run" -> parseThen(command, args, new RunOptions(), this::run);
            case "explain" -> parseThen(command, args, new RunOptions(), this::explain);
            case "inspect" -> parseThen(command, args, new InspectOptions(), this::inspect);
            case "help", "--help", "-h" ->
                print(Help.of(args.length > 0 && NAMES.contains(args[0]) ? args[0] : "mullion"));
            case "--version" -> print("mullion " + Main.class.getPackage().getImplementationVersion() + "\n");
            default ->
                throw new UsageException("There is no command " + Text.quote(command)
                        + ". The commands are run, explain and inspect. See mullion --help.");
        }
    }

    private <O> void parseThen(String command, String[] args, O options, Consumer<O> work) {
        // A column may be called @timestamp, which is not a file of further arguments.
        if (new CommandLine(options).setExpandAtFiles(false).parseArgs(args).isUsageHelpRequested()) {
            print(Help.of(command));
        } else {
            work.accept(options);
        }
    }

    private void print(String text) {
        new PrintStream(environment.out(), true, UTF_8).print(text);
    }

    private void run(RunOptions options) {
        RunSpec spec = options.toSpec(environment.terminal(), false, StoredFlags.rulesIn(options.checkpointDir()));
        Run.execute(spec, environment, watched -> watchers(spec, watched, watched.err()::println))
                .lines(spec)
                .forEach(environment.err()::println);
    }

    private void explain(RunOptions options) {
        RunSpec spec = options.toSpec(false, true, RulesVersion.V2);
        Run.execute(spec, environment, watched -> {
            var explain = new Explain(spec, watched.out());
            List<Watcher> watchers = watchers(spec, watched, explain::printTraceLine);
            watchers.add(explain);
            return watchers;
        });
    }

    private void inspect(InspectOptions options) {
        Inspect.execute(options, environment.out(), environment.spill());
    }

    private static List<Watcher> watchers(RunSpec spec, Environment environment, Consumer<String> traceLines) {
        WatchSpec watch = spec.watch();
        List<Watcher> watchers = new ArrayList<>();
        if (watch.traced() != null) {
            watchers.add(new Trace(watch.traced(), spec, traceLines));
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
