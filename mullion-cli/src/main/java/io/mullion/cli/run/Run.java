package io.mullion.cli.run;

import io.mullion.JobFailedException;
import io.mullion.cli.kafka.Kafka;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.output.ClosedPipeException;
import io.mullion.table.resume.StoppedException;
import io.mullion.table.source.FileRows;
import io.mullion.table.source.GrowingRows;
import io.mullion.table.source.RowSource;
import io.mullion.table.value.TimePrinter;
import io.mullion.windows.EndlessFillException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** One {@code mullion run}: rows in, through the engine, results out. */
public final class Run {
    private Run() {}

    /** Returns once all output is written. Results that fired before a failure are written too. */
    public static RunSummary execute(
            RunSpec asked, Environment environment, Function<Environment, List<Watcher>> watchers) {
        RunSpec spec = InputNames.expand(asked);
        FileChecks.check(spec);
        var claims = new OutputClaims(asked);
        claims.check();
        NameWarnings.print(spec, environment.err());
        var memory = new MemoryAdvice(spec);
        try (var bar = new ProgressBar(environment);
                memory) {
            return watched(spec, claims, memory, bar, watchers.apply(bar.environment()));
        } catch (StoppedException e) {
            throw advise(e, spec);
        } catch (ClosedPipeException e) {
            warnOfUnfinishedFiles(spec, environment);
            throw e;
        } catch (RuntimeException | Error e) {
            if (MemoryAdvice.isOutOfMemory(e)) {
                throw new DataException(memory.message(), e);
            }
            if (e.getCause() instanceof EndlessFillException gap) {
                throw explain(gap, spec);
            }
            if (e instanceof JobFailedException || e instanceof UncheckedIOException) {
                RuntimeException cause = unwrap((RuntimeException) e);
                if (cause instanceof ClosedPipeException) {
                    warnOfUnfinishedFiles(spec, environment);
                }
                throw cause instanceof StoppedException stopped ? advise(stopped, spec) : cause;
            }
            throw e;
        }
    }

    private static RunSummary watched(
            RunSpec spec, OutputClaims claims, MemoryAdvice memory, ProgressBar bar, List<Watcher> watchers) {
        try {
            return toEnd(spec, claims, bar.environment(), memory, bar, watchers);
        } finally {
            watchers.forEach(Watcher::close);
        }
    }

    /** A closed pipe is no failure, so the exit status does not tell. */
    private static void warnOfUnfinishedFiles(RunSpec spec, Environment environment) {
        if (!spec.watch().dry()) {
            FileChecks.sideFiles(spec)
                    .forEach((option, file) -> environment
                            .err()
                            .println(Text.escape("Warning: standard output was closed before the run ended, so "
                                    + option + " " + file + " was not finished.")));
        }
    }

    private static StoppedException advise(StoppedException e, RunSpec spec) {
        return spec.durability().checkpointDir() == null
                ? e
                : new StoppedException(e.getMessage() + " Run the same command to go on.");
    }

    private static DataException explain(EndlessFillException gap, RunSpec spec) {
        var times = new TimePrinter(spec.output().zone());
        return new DataException(
                "--fill would need about a million empty windows or more for the gap from " + times.print(gap.getFrom())
                        + " to " + times.print(gap.getTo())
                        + ". Mend the time if it is wrong, use longer windows, or stop filling sooner with --expire DUR."
                        + (spec.durability().checkpointDir() == null
                                        || spec.source().isEndless()
                                ? ""
                                : " Each needs an empty --checkpoint-dir."),
                gap);
    }

    /** Outputs and the state on disk fail inside the job, and that is no fault of the job's. */
    private static RuntimeException unwrap(RuntimeException e) {
        if (e.getCause() instanceof IOException cause) {
            return new DataException(Text.reason(cause) + ".", cause);
        }
        if (e.getCause() instanceof UncheckedIOException cause) {
            return unwrap(cause);
        }
        return e.getCause() instanceof RuntimeException cause ? cause : e;
    }

    private static RunSummary toEnd(
            RunSpec spec,
            OutputClaims claims,
            Environment environment,
            MemoryAdvice memory,
            ProgressBar bar,
            List<Watcher> watchers) {
        if (RunJob.listensForSignals(spec)) {
            environment.stop().listen();
        }
        try (var outputs = new Outputs(spec, environment);
                RowSource source = open(spec, environment, outputs);
                var job = new RunJob(spec, environment, source, outputs, bar, watchers)) {
            claims.store();
            outputs.takeHeaderFrom(source::header);
            try {
                return job.toEnd();
            } finally {
                memory.lookAt(job);
            }
        } catch (CancellationException e) {
            throw new StoppedException(String.valueOf(e.getMessage()));
        }
    }

    private static RowSource open(RunSpec spec, Environment environment, Outputs outputs) {
        if (FileChecks.readsGrowingFiles(spec)) {
            return new GrowingRows(
                    spec.input(), spec.threads(), environment.in(), InputNames.ownFiles(spec), outputs::setAside);
        }
        return spec.source().topic() != null
                ? Kafka.input(spec, outputs::setAside)
                : new FileRows(
                        spec.input(),
                        spec.threads(),
                        environment.in(),
                        spec.durability().checkpointDir() == null ? null : environment.stop(),
                        outputs::setAside);
    }
}
