package io.mullion.cli.run;

import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.input.InputNotes;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.resume.StopSignal;
import io.mullion.table.row.Row;
import io.mullion.table.source.ReplayedRows;
import io.mullion.table.source.RowSource;
import io.mullion.table.source.SortedRows;
import io.mullion.time.JumpListener;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source of a run: its rows in the order that the flags call for. Its position also says which run this is. */
final class RunInput implements Source<Row> {
    final RowWatermarks watermarks;

    private final RunSpec spec;
    private final RowSource rows;
    private final StopSignal stop;
    private final Source<Row> ordered;
    private final @Nullable ReplayedRows replayed;
    private RunPosition restored = new RunPosition();
    private Status status = Status.MORE;
    private boolean finishing;

    RunInput(
            RunSpec spec,
            Environment environment,
            RowSource rows,
            ProgressBar bar,
            Watchers watchers,
            JumpListener<Row> jumps) {
        this.spec = spec;
        this.rows = rows;
        this.stop = environment.stop();
        this.watermarks = new RowWatermarks(spec, jumps);
        Source<Row> source = new ArrivingRows(spec, rows, bar, environment.err());
        if (spec.sortsRows()) {
            source = new SortedRows(
                    source,
                    spec.input().columns(),
                    spec.windowing().keepsRows() && spec.windowing().longestTrailingMillis() == 0,
                    environment.spill(),
                    watchers::read,
                    (given, all) -> bar.show(() -> (double) given / all, given, "sorted row"));
        }
        this.replayed = spec.durability().checkpointDir() != null && spec.readsAgain()
                ? new ReplayedRows(
                        source, this::positionBeforeBadInput, stop, spec.holdsAllWindows() ? 0 : mostRows(spec))
                : null;
        this.ordered = replayed != null ? replayed : source;
    }

    /** A batch delays a stop, so it is the smaller the more windows a row has. */
    private static int mostRows(RunSpec spec) {
        return (int)
                Math.max(1, Math.min(4096, 100_000 / spec.windowing().window().windowsPerRow()));
    }

    boolean isStopping() {
        return replayed != null ? replayed.isStopping() : stop.isRaised();
    }

    /** Once sorted rows are in the windows, a change anywhere could come before them. */
    private @Nullable Map<String, String> positionBeforeBadInput(long given) {
        return spec.sortsRows() && given > 0 ? null : rows.positionBeforeBadInput(given);
    }

    /** Returns the bad input whose report only waits for a checkpoint, if there is any. */
    @Nullable
    RuntimeException badInput() {
        return replayed == null ? null : replayed.badInput();
    }

    @Override
    public void open(ConnectorContext context) throws Exception {
        restored = new RunPosition(context.position());
        watermarks.resume(restored);
        ordered.open(context);
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) throws Exception {
        status = ordered.poll(batch, wait);
        return status;
    }

    /** Tells whether the last poll found nothing more to read. */
    boolean isCaughtUp() {
        return status != Status.MORE;
    }

    /** From now on the position has the notes, for the summary of a run that finds nothing left to do. */
    void beginLastFiring() {
        finishing = true;
    }

    InputNotes restoredNotes() {
        return InputNotes.read(restored);
    }

    @Override
    public Map<String, String> position() throws Exception {
        var notes = new RunPosition();
        if (finishing) {
            rows.notes().save(notes);
        }
        Map<String, String> all = new HashMap<>(ordered.position());
        all.putAll(notes.toMap());
        var position = new RunPosition(all);
        StoredFlags.of(spec).save(position);
        watermarks.save(position);
        if (spec.durability().stateDir() != null) {
            position.put(JobSetup.ON_DISK, true);
        }
        return position.toMap();
    }

    @Override
    public void commit(Map<String, String> position) throws Exception {
        ordered.commit(position);
    }

    @Override
    public void close() throws Exception {
        ordered.close();
    }
}
