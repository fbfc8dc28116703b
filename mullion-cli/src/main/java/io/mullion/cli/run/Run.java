package io.mullion.cli.run;

import io.mullion.JobFailedException;
import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.input.RowFeed;
import io.mullion.cli.replay.InputFiles;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.value.TimePrinter;
import io.mullion.windows.EndlessFillException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One {@code mullion run}: rows in, through the engine, results out. */
public final class Run {
    private Run() {}

    /** Returns once all output is written. Results that fired before a failure are written too. */
    public static Summary execute(RunSpec spec, Environment environment) {
        FileChecks.check(spec);
        var memory = new MemoryAdvice(spec);
        try {
            return toEnd(spec, environment, memory);
        } catch (RuntimeException | Error e) {
            if (MemoryAdvice.isOutOfMemory(e)) {
                throw new DataException(memory.message(), e);
            }
            if (e.getCause() instanceof EndlessFillException gap) {
                throw explain(gap, spec);
            }
            if (e instanceof JobFailedException || e instanceof UncheckedIOException) {
                throw unwrap((RuntimeException) e);
            }
            throw e;
        }
    }

    private static DataException explain(EndlessFillException gap, RunSpec spec) {
        var times = new TimePrinter(spec.output().zone());
        return new DataException(
                "--fill would need about a million empty windows or more for the gap from " + times.print(gap.getFrom())
                        + " to " + times.print(gap.getTo())
                        + ". Mend the time if it is wrong, use longer windows, or stop filling sooner with --expire DUR.",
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

    private static Summary toEnd(RunSpec spec, Environment environment, MemoryAdvice memory) {
        InputFiles inputs = null;
        if (spec.durability().checkpointDir() != null) {
            environment.stop().listen();
            inputs = new InputFiles(spec.input(), environment.stop());
        }
        try (RowFeed feed = RowFeed.start(
                spec.input(),
                file -> file.equals(RunSpec.STANDARD_STREAM) ? environment.in() : new FileInputStream(file),
                bad -> {})) {
            var outputs = new Outputs(spec, environment, feed::header);
            // The engine holds the lock that keeps a second run off the outputs, so it closes last.
            try (var engine = new Engine(spec, environment.spill(), outputs);
                    outputs) {
                try {
                    Recovery recovery = inputs == null
                            ? Recovery.NONE
                            : new Checkpoints(spec, environment, inputs, engine, outputs);
                    InputNotes notes = recovery.resume();
                    if (notes == null) {
                        notes = new Feeder(spec, feed, engine, outputs, recovery).toEnd(environment.spill());
                    }
                    return engine.finish(notes);
                } finally {
                    memory.lookAt(engine);
                }
            }
        }
    }
}
