package io.mullion.cli.run;

import io.mullion.JobFailedException;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.output.ClosedPipeException;
import io.mullion.table.resume.StoppedException;
import io.mullion.table.value.TimePrinter;
import io.mullion.windows.EndlessFillException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Puts what has ended a run into the command's terms. */
final class RunFailures {
    private RunFailures() {}

    /** Returns the exception to report, without the job's wrapping and with the advice that the flags allow. */
    static RuntimeException translate(RuntimeException failure, RunSpec spec, Environment environment) {
        if (failure.getCause() instanceof EndlessFillException gap) {
            return explain(gap, spec);
        }
        RuntimeException cause = failure instanceof JobFailedException || failure instanceof UncheckedIOException
                ? unwrap(failure)
                : failure;
        if (cause instanceof ClosedPipeException) {
            warnOfUnfinishedFiles(spec, environment);
        }
        return cause instanceof StoppedException stopped ? advise(stopped, spec) : cause;
    }

    /** A closed pipe is no failure, so the exit status does not tell. */
    private static void warnOfUnfinishedFiles(RunSpec spec, Environment environment) {
        if (spec.watch().dry()) {
            return;
        }
        PrintStream err = environment.err();
        RunFiles.sideFiles(spec).forEach((option, file) -> {
            String unfinished = option + " " + Text.escape(file);
            err.println("Warning: standard output was closed before the run ended, so " + unfinished
                    + " was not finished. Let the reader take all results, or write them with --output FILE.");
        });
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
                        + ". Correct the row's time if it is wrong, use longer"
                        + " windows, or stop filling sooner with --expire DUR."
                        + (spec.durability().checkpointDir() == null
                                        || spec.source().isEndless()
                                ? ""
                                : " After any of these changes, start again with an empty --checkpoint-dir."),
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
}
