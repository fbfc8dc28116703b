package io.mullion.cli.run;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.output.Result;
import io.mullion.cli.output.ResultOrder;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.row.Row;
import io.mullion.cli.sort.SpillSpace;
import io.mullion.cli.source.EventTime;
import io.mullion.cli.source.OneSequence;
import io.mullion.cli.source.RowSource;
import io.mullion.cli.source.Watermarks;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.windows.WindowListener;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A running job. The watermark is moved from here and not by a strategy, because each call into the job is one group
 * of results that fire together.
 */
final class Engine implements AutoCloseable {

    private static final String RESULTS = "results";
    private static final String ESTIMATES = "estimates";

    private final Input<Row> input;
    private final Job job;
    private final ResultOrder order;
    private final EventTime watermarks;
    private final Outputs outputs;
    private final RowSource source;
    private final Watcher[] watchers;
    private final boolean onDisk;
    private final boolean mayBeLate;
    private final boolean stampsRows;
    private final boolean firesAtWindowEnds;
    private final boolean followsQuietKeys;
    private long watermark = Long.MIN_VALUE;
    private long clock;

    /** The job's own count also has the results that {@code --top} drops. */
    private long written;

    /** How many of those hold an estimate. */
    private long estimates;

    private Runnable atEachResult = () -> {};

    Engine(RunSpec spec, SpillSpace spill, Outputs outputs, RowSource source, List<Watcher> watchers) {
        this.watchers = watchers.toArray(new Watcher[0]);
        this.source = source;
        var pipeline = Pipeline.create();
        this.order = new ResultOrder(spill, spec.windowing().top() > 0, result -> {
            atEachResult.run();
            outputs.write(result);
            written++;
            estimates += result.hasEstimate() ? 1 : 0;
            for (Watcher watcher : this.watchers) {
                watcher.written(result);
            }
        });
        boolean byClock = spec.windowing().processingTime();
        this.firesAtWindowEnds = !spec.windowing().firesBeforeEnd() && !byClock;
        this.followsQuietKeys = spec.windowing().followsQuietKeys();
        this.mayBeLate = spec.watermarks() != null;
        this.stampsRows = !spec.hasTime();
        this.outputs = outputs;
        WatermarkSpec rules = spec.watermarks() != null ? spec.watermarks() : sorted(spec);
        Supplier<Watermarks> each = () -> new Watermarks(rules, outputs.jumps());
        EventTime sources = source.eventTime(each);
        // Rows that wait for the end are one sequence, whichever partitions they came from.
        this.watermarks = spec.watermarks() != null ? sources : new OneSequence(each.get(), () -> 0);
        WindowListener listener = null;
        for (Watcher watcher : watchers) {
            listener = listener != null ? listener : watcher.listener();
        }
        this.input = new PipelineBuilder(
                        spec, this::fired, watchers.isEmpty() ? outputs.lateRows() : this::late, listener)
                .addTo(
                        pipeline,
                        spec.durability().checkpointDir() == null
                                ? null
                                : StoredFlags.of(spec).uid());
        this.onDisk = spec.durability().stateDir() != null;
        this.job = JobStarter.start(pipeline, spec);
        if (byClock) {
            job.followWallClock();
        }
    }

    /** A row exactly at a session's end still joins it, so the session must outlast all rows of that instant. */
    private static WatermarkSpec sorted(RunSpec spec) {
        boolean sessions = spec.windowing().window() instanceof WindowSpec.Session;
        return new WatermarkSpec(Duration.ofMillis(sessions ? 1 : 0), null, null);
    }

    private void fired(Result result) {
        atEachResult.run();
        order.add(result);
    }

    private void late(Row row) {
        Consumer<Row> kept = outputs.lateRows();
        if (kept != null) {
            kept.accept(row);
        }
        for (Watcher watcher : watchers) {
            watcher.late(row);
        }
    }

    /** Shows the job to the watchers. */
    void introduce() {
        for (Watcher watcher : watchers) {
            watcher.started(job);
        }
    }

    /** Returns a consumer of rows as they are read that shows each to the watchers first. */
    Consumer<Row> watching(Consumer<Row> next) {
        return watchers.length == 0
                ? next
                : row -> {
                    for (Watcher watcher : watchers) {
                        watcher.read(row, source.sequence());
                    }
                    next.accept(row);
                };
    }

    void push(Row row) {
        job.push(input, row);
        order.endGroup();
    }

    /** For rows that fire nothing, since their windows wait for the watermark. */
    void pushAll(List<Row> rows) {
        if (watchers.length > 0) {
            rows.forEach(watching(row -> {}));
        }
        job.pushAll(input, rows);
        if (followsQuietKeys) {
            rows.forEach(watermarks::afterRow);
        }
    }

    /** Adds the row, then moves the watermark. */
    void pushAndAdvance(Row row) {
        push(row);
        advanceTo(watermarks.afterRow(row));
    }

    /** Moves the watermark as far as the source says between two batches. */
    void followSource() {
        advanceTo(watermarks.betweenBatches());
    }

    /** Adds a row at the present time, which is also its own if it has none. */
    void pushOnArrival(Row row) {
        if (System.currentTimeMillis() > clock) {
            followClock();
        }
        push(stampsRows ? row.at(clock) : row);
    }

    void followClock() {
        clock = Math.max(clock, System.currentTimeMillis());
        job.advanceClock(clock);
        order.endGroup();
    }

    private void advanceTo(long reached) {
        if (reached > watermark) {
            watermark = reached;
            for (Watcher watcher : watchers) {
                watcher.watermark(reached);
            }
            if (firesAtWindowEnds) {
                order.expectAscendingEnds();
            }
            job.advanceWatermark(input, reached);
            order.endGroup();
        }
    }

    /** Fires all that waits for the end of the input. {@code watcher} runs often, and may throw to abandon that. */
    void fireAll(InputNotes notes, Runnable watcher) {
        atEachResult = watcher;
        if (followsQuietKeys) {
            // The last watermark fills nothing for a quiet key, so how far it is filled would depend on the mode.
            advanceTo(Math.max(watermarks.withoutDisorder(), notes.fillThrough()));
        }
        advanceTo(Long.MAX_VALUE);
    }

    /** How many rows it has been given, before a resume too. */
    long rows() {
        return job.stats().elements();
    }

    long results() {
        return written;
    }

    long liveKeys() {
        return job.stats().liveKeys();
    }

    void checkpoint(RunPosition position) {
        watermarks.save(position);
        position.put(RESULTS, written);
        if (estimates > 0) {
            position.put(ESTIMATES, estimates);
        }
        if (onDisk) {
            position.put(JobStarter.ON_DISK, true);
        }
        job.checkpoint(position.toMap());
    }

    /** Goes on from the position of the checkpoint that the job has started from. */
    void resume(RunPosition position) {
        watermarks.resume(position);
        written = position.has(RESULTS) ? position.number(RESULTS) : job.stats().results();
        estimates = position.has(ESTIMATES) ? position.number(ESTIMATES) : 0;
    }

    /** That of the newest checkpoint; empty if there is none. */
    Map<String, String> position() {
        return job.position();
    }

    /** Ends the job, after {@link #fireAll}. */
    RunSummary finish(InputNotes notes) {
        job.finish();
        return summary(notes);
    }

    RunSummary summary(InputNotes notes) {
        return new RunSummary(
                job.stats(),
                mayBeLate ? PartlyLateRows.of(job) : PartlyLateRows.NONE,
                written,
                estimates,
                job.plans().get(0),
                notes,
                outputs.jumps().count(),
                outputs.formulas());
    }

    @Override
    public void close() {
        try (order) {
            job.close();
        }
    }
}
