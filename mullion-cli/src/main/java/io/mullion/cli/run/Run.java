package io.mullion.cli.run;

import io.mullion.cli.kafka.Kafka;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.DataException;
import io.mullion.table.resume.StoppedException;
import io.mullion.table.source.FileRows;
import io.mullion.table.source.GrowingRows;
import io.mullion.table.source.RowSource;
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
            return runThenCloseWatchers(spec, claims, memory, bar, watchers.apply(bar.environment()));
        } catch (RuntimeException | Error e) {
            if (MemoryAdvice.isOutOfMemory(e)) {
                throw new DataException(memory.message(), e);
            }
            if (e instanceof RuntimeException failure) {
                throw RunFailures.translate(failure, spec, environment);
            }
            throw e;
        }
    }

    private static RunSummary runThenCloseWatchers(
            RunSpec spec, OutputClaims claims, MemoryAdvice memory, ProgressBar bar, List<Watcher> watchers) {
        try {
            return toEnd(spec, claims, bar.environment(), memory, bar, watchers);
        } finally {
            watchers.forEach(Watcher::close);
        }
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
                memory.recordLiveKeys(job);
            }
        } catch (CancellationException e) {
            throw new StoppedException(String.valueOf(e.getMessage()));
        }
    }

    private static RowSource open(RunSpec spec, Environment environment, Outputs outputs) {
        if (RunFiles.readsGrowingFiles(spec)) {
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
