package io.mullion.cli.run;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.resume.Cadence;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.resume.StopSignal;
import io.mullion.cli.resume.StoppedException;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.row.Row;
import io.mullion.cli.source.RowSource;
import io.mullion.cli.spec.RunSpec;
import io.mullion.state.CheckpointException;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run's checkpoints, and resumes from them.
 *
 * <p>Invariant: a checkpoint is taken between two calls into the engine, and after the outputs have saved all that the
 * earlier calls fired. A source either goes back to its place, or gives the same rows again in the same order, and the
 * run then passes over as many as the engine has had.
 */
final class Checkpoints implements Recovery {
    private static final long NEVER = -1;

    private final String folder;
    private final StoredFlags flags;
    private final boolean sorted;
    private final boolean pinsStart;
    private final RowSource inputs;
    private final Engine engine;
    private final Outputs outputs;
    private final StopSignal stop;
    private final PrintStream err;
    private final Cadence cadence;
    private final Runnable take = this::takeIfNew;

    /** How many rows the newest checkpoint holds. */
    private long saved = NEVER;

    /** The version, in the newest checkpoint, of all that can change while no row comes. */
    private long savedVersion;

    private long toSkip;

    Checkpoints(RunSpec spec, Environment environment, RowSource inputs, Engine engine, Outputs outputs) {
        this.folder = Objects.requireNonNull(spec.durability().checkpointDir());
        this.flags = StoredFlags.of(spec);
        this.sorted = spec.sortsRows();
        this.pinsStart = spec.source().topic() != null;
        this.inputs = inputs;
        this.engine = engine;
        this.outputs = outputs;
        this.stop = environment.stop();
        this.err = environment.err();
        this.cadence = new Cadence(spec.durability().interval(), System::nanoTime);
    }

    @Override
    public @Nullable InputNotes resume() {
        if (engine.position().isEmpty()) {
            if (pinsStart) {
                // The ends of a topic move, and a resumed run must have the same.
                takeIfNew();
            }
            return null;
        }
        var position = new RunPosition(folder, engine.position());
        saved = engine.rows();
        toSkip = inputs.resume(saved, position);
        outputs.verify(position);
        err.println(Text.escape(
                position.isFinished()
                        ? "Nothing to do: the run in " + folder + " has already finished."
                        : "Resumed " + where() + ", from the checkpoint in " + folder + "."));
        outputs.resume(position);
        engine.resume(position);
        savedVersion = version();
        return position.isFinished() ? InputNotes.read(position) : null;
    }

    @Override
    public Consumer<Row> eachRow(Consumer<Row> push) {
        return row -> {
            if (toSkip > 0) {
                toSkip--;
            } else {
                push.accept(row);
                cadence.runIfDue(take);
            }
            stopIfAsked();
        };
    }

    @Override
    public Consumer<List<Row>> eachBatch(Consumer<List<Row>> push) {
        return batch -> {
            int skipped = (int) Math.min(toSkip, batch.size());
            toSkip -= skipped;
            if (toSkip == 0) {
                push.accept(batch.subList(skipped, batch.size()));
                cadence.runIfDue(take);
            }
            stopIfAsked();
        };
    }

    @Override
    public void whileSorting() {
        stopIfAsked();
    }

    /** Without a checkpoint there is nothing to loosen: the next run starts afresh, with any input and flags. */
    @Override
    public void atBadInput() {
        // Once sorted rows are in the engine, a change anywhere could come before them.
        if (saved == NEVER || (sorted && saved > 0)) {
            return;
        }
        try {
            var position = new RunPosition(folder, false);
            if (inputs.saveBeforeBadInput(engine.rows(), position)) {
                take(position);
            }
        } catch (DataException | UsageException | CheckpointException e) {
            // The bad input is the news, and the checkpoint before this one still holds.
            err.println("Warning: " + Text.escape(String.valueOf(e.getMessage())));
        }
    }

    /** The last firing is one call into the engine, so a signal can only abandon it. This keeps all else. */
    @Override
    public void beforeLastFiring() {
        if (toSkip > 0) {
            throw new DataException("An input was cut short while it was being read. Put it back, and run again.");
        }
        takeIfNew();
    }

    @Override
    public void duringLastFiring() {
        if (stop.isRaised()) {
            throw stopped();
        }
    }

    @Override
    public void atEnd(InputNotes notes) {
        var position = new RunPosition(folder, true);
        notes.save(position);
        inputs.save(position);
        take(position);
    }

    private void stopIfAsked() {
        if (stop.isRaised()) {
            takeIfNew();
            throw stopped();
        }
    }

    private StoppedException stopped() {
        return new StoppedException("Stopped " + where() + ", with a checkpoint in " + folder + ".");
    }

    private String where() {
        return saved == 0
                ? "before the first row"
                : "after " + Text.count(saved, "row") + (sorted ? " in order of time" : "");
    }

    private void takeIfNew() {
        if (engine.rows() != saved || version() != savedVersion) {
            var position = new RunPosition(folder, false);
            inputs.save(position);
            take(position);
        }
    }

    private void take(RunPosition position) {
        flags.save(position);
        outputs.save(position);
        engine.checkpoint(position);
        saved = engine.rows();
        savedVersion = version();
        outputs.checkpointed();
    }

    private long version() {
        return inputs.version() + engine.results();
    }
}
