package io.mullion.cli.run;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.cli.output.ResultOrder;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.RunSpec;
import io.mullion.time.WatermarkStrategy;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

    Engine(RunSpec spec, ResultOrder order, @Nullable Consumer<Row> lateRows) {
        var pipeline = Pipeline.create();
        this.input = pipeline.input(
                "rows", WatermarkStrategy.<Row>noWatermarks().withTimestampAssigner((row, none) -> row.time()));
        this.order = order;
        this.firesAtWindowEnds = spec.windowing().trigger() == null;
        new Definition(spec, order::add, lateRows).applyTo(input);
        this.job = pipeline.start();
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

    void finish() {
        beforeTimers();
        job.finish();
        order.endGroup();
    }

    private void beforeTimers() {
        if (firesAtWindowEnds) {
            order.expectAscendingEnds();
        }
    }

    Summary summary(long emptyRows, List<String> absentFields) {
        return new Summary(job.stats(), job.plans().get(0), emptyRows, absentFields);
    }

    @Override
    public void close() {
        job.close();
    }
}
