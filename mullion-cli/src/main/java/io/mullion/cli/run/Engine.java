package io.mullion.cli.run;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.output.Result;
import io.mullion.cli.output.ResultOrder;
import io.mullion.cli.row.Row;
import io.mullion.cli.sort.SpillSpace;
import io.mullion.cli.spec.RunSpec;
import io.mullion.time.WatermarkStrategy;
import java.util.List;
import java.util.Map;

/**
 * A running job. The watermark is moved from here and not by a strategy, because each call into the job is one group
 * of results that fire together.
 */
final class Engine implements AutoCloseable {
    private final Input<Row> input;
    private final Job job;
    private final ResultOrder order;
    private final boolean firesAtWindowEnds;
    private long watermark = Long.MIN_VALUE;
    private Runnable atEachResult = () -> {};

    Engine(RunSpec spec, SpillSpace spill, Outputs outputs) {
        var pipeline = Pipeline.create();
        this.input = pipeline.input(
                "rows", WatermarkStrategy.<Row>noWatermarks().withTimestampAssigner((row, none) -> row.time()));
        this.order = new ResultOrder(spill, result -> {
            atEachResult.run();
            outputs.write(result);
        });
        this.firesAtWindowEnds = spec.windowing().trigger() == null;
        new Definition(spec, this::fired, outputs.lateRows()).applyTo(input);
        this.job = Storage.start(pipeline, spec);
    }

    private void fired(Result result) {
        atEachResult.run();
        order.add(result);
    }

    void push(Row row) {
        job.push(input, row);
        order.endGroup();
    }

    /** For rows that fire nothing, since their windows wait for the watermark. */
    void pushAll(List<Row> rows) {
        job.pushAll(input, rows);
    }

    /** Adds the row, then takes it that no row more than {@code disorderMillis} older will follow. */
    void pushAndAdvance(Row row, long disorderMillis) {
        push(row);
        long reached = row.time() - disorderMillis - 1;
        if (reached > watermark) {
            watermark = reached;
            beforeTimers();
            job.advanceWatermark(input, reached);
            order.endGroup();
        }
    }

    /** Fires all that waits for the end of the input. {@code watcher} runs often, and may throw to abandon that. */
    void fireAll(Runnable watcher) {
        atEachResult = watcher;
        beforeTimers();
        job.advanceWatermark(input, Long.MAX_VALUE);
        order.endGroup();
    }

    private void beforeTimers() {
        if (firesAtWindowEnds) {
            order.expectAscendingEnds();
        }
    }

    /** How many rows it has been given, before a resume too. */
    long rows() {
        return job.stats().elements();
    }

    long liveKeys() {
        return job.stats().liveKeys();
    }

    void checkpoint(Map<String, String> position) {
        job.checkpoint(position);
    }

    /** That of the newest checkpoint; empty if there is none. */
    Map<String, String> position() {
        return job.position();
    }

    /** Ends the job, after {@link #fireAll}. */
    Summary finish(InputNotes notes) {
        job.finish();
        return new Summary(job.stats(), job.plans().get(0), notes);
    }

    @Override
    public void close() {
        try (order) {
            job.close();
        }
    }
}
