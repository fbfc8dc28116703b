package io.mullion.cli.run;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.resume.Version1Position;
import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.Connect;
import io.mullion.connect.ConnectedJob;
import io.mullion.state.CheckpointException;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.InputNotes;
import io.mullion.table.output.Result;
import io.mullion.table.resume.StoppedException;
import io.mullion.table.row.Row;
import io.mullion.table.source.RowSource;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The job of one run, from its start or its checkpoint to its summary. */
final class RunJob implements AutoCloseable {
    /** Reading the clock for each result would show in the time of a run. */
    private static final int SHOW_EVERY = 1024;

    private final RunSpec spec;
    private final Environment environment;
    private final RowSource source;
    private final Outputs outputs;
    private final ProgressBar bar;
    private final Watchers watchers;
    private final @Nullable String folder;
    private final RunInput input;
    private final ResultSink results;
    private final Input<Row> rows;
    private final ConnectedJob connected;
    private final Job job;
    private long fired;

    RunJob(
            RunSpec spec,
            Environment environment,
            RowSource source,
            Outputs outputs,
            ProgressBar bar,
            List<Watcher> all) {
        this.spec = spec;
        this.environment = environment;
        this.source = source;
        this.outputs = outputs;
        this.bar = bar;
        this.watchers = new Watchers(all, source::sequence);
        this.folder = spec.durability().checkpointDir();
        this.input = new RunInput(spec, environment, source, bar, watchers, outputs.jumps());
        this.results = new ResultSink(spec, environment.spill(), outputs, watchers);

        var pipeline = Pipeline.create();
        var connect = Connect.to(pipeline)
                .checkpointEvery(spec.durability().interval())
                .logTo(this::log)
                .takeOver(restored -> Version1Position.of(restored, spec));
        if (spec.source().once()) {
            connect.once();
        }
        if (listensForSignals(spec)) {
            connect.stopWhen(input::isStopping);
        }
        this.rows = connect.read(JobPosition.INPUT, input, input.watermarks.strategy());
        connect.write(JobPosition.OUTPUTS, addWindows(), results);
        this.connected = JobSetup.start(connect, pipeline, spec);
        this.job = connected.job();
    }

    static boolean listensForSignals(RunSpec spec) {
        return spec.durability().checkpointDir() != null || isStoppable(spec);
    }

    /** A file that gets results as they fire would look finished, if a signal ended the process at once. */
    private static boolean isStoppable(RunSpec spec) {
        return spec.source().isEndless() || OutputTargets.growsInPlace(spec);
    }

    private void log(Level level, String message) {
        environment.err().println((level == Level.WARNING ? "Warning: " : "") + Text.escape(message));
    }

    /** The readers of the rows take each in the order in which they are added here. */
    private DataStream<Result> addWindows() {
        results.watchBeforeWindows(rows);
        if (!watchers.isEmpty()) {
            if (!spec.sortsRows()) {
                rows.forEach(watchers::read);
            }
            rows.forEachWatermark(watermark -> watchers.watermark(watermark.timestamp()));
        }
        DataStream<Result> firings = new PipelineBuilder(
                        spec,
                        watchers.isEmpty() ? outputs.lateRows() : this::late,
                        watchers.listener(),
                        results::leaveOut)
                .addTo(rows, folder == null ? null : StoredFlags.of(spec).uid());
        if (!watchers.isEmpty()) {
            results.watchAfterWindows(rows);
        }
        return firings;
    }

    private void late(Row row) {
        Consumer<Row> kept = outputs.lateRows();
        if (kept != null) {
            kept.accept(row);
        }
        watchers.late(row);
    }

    /** Returns when the outputs are complete. */
    RunSummary toEnd() {
        watchers.started(job);
        if (job.restoreReport().isFromCheckpoint()) {
            log(
                    Level.INFO,
                    connected.isFinished()
                            ? "Nothing to do: the run in " + folder + " has already finished."
                            : "Resumed " + where() + ", from the checkpoint in " + folder + ".");
        }
        results.resume(connected.isFinished());
        try {
            if (readToEnd()) {
                finish();
                return end(source.notes());
            }
            if (connected.isFinished()) {
                return end(input.restoredNotes());
            }
            if (spec.source().once() && input.isCaughtUp()) {
                return end(source.notes());
            }
            throw stopped();
        } catch (StoppedException e) {
            if (isStoppable(spec)) {
                if (spec.source().isEndless() && folder == null) {
                    outputs.finish();
                }
                end(source.notes()).lines(spec).forEach(environment.err()::println);
            }
            throw e;
        }
    }

    private boolean readToEnd() {
        try {
            return connected.readToEnd();
        } catch (CancellationException e) {
            throw new StoppedException(String.valueOf(e.getMessage()));
        } catch (DataException | UsageException | CheckpointException e) {
            RuntimeException badInput = input.badInput();
            if (badInput == null || badInput.equals(e)) {
                throw e;
            }
            // The bad input matters more than the failed checkpoint, since the previous checkpoint still holds.
            log(Level.WARNING, String.valueOf(e.getMessage()));
            throw badInput;
        }
    }

    /** The last firing is one call into the job, so a signal can only abandon it. A checkpoint has all else. */
    private void finish() {
        input.beginLastFiring();
        results.atEachResult(() -> {
            if (folder != null && environment.stop().isRaised()) {
                throw stopped();
            }
            if (++fired % SHOW_EVERY == 0) {
                bar.show(() -> Double.NaN, results.written(), "result");
            }
        });
        if (spec.windowing().followsQuietKeys()) {
            // The last watermark fills nothing for a quiet key, so how far it is filled would depend on the mode.
            job.advanceWatermark(
                    rows,
                    Math.max(input.watermarks.withoutDisorder(), source.notes().fillThrough()));
        }
        connected.finish();
    }

    private StoppedException stopped() {
        return new StoppedException(
                folder == null
                        ? "Stopped. The windows that were still open gave no result."
                        : "Stopped " + where() + ", with a checkpoint in " + folder + ".");
    }

    private String where() {
        long taken = job.stats().elements();
        return taken == 0
                ? "before the first row"
                : "after " + Text.count(taken, "row") + (spec.sortsRows() ? " in order of time" : "");
    }

    private RunSummary end(InputNotes notes) {
        var summary = new RunSummary(
                job.stats(),
                spec.watermarks() != null ? PartlyLateRows.of(job) : PartlyLateRows.NONE,
                results.written(),
                results.leftOut(),
                results.estimates(),
                job.plans().get(0),
                notes,
                outputs.jumps().count(),
                outputs.formulas());
        watchers.ended(summary);
        return summary;
    }

    long liveKeys() {
        return job.stats().liveKeys();
    }

    @Override
    public void close() {
        connected.close();
    }
}
