package io.mullion.cli.run;

import io.mullion.DataStream;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import io.mullion.table.output.Result;
import io.mullion.table.output.ResultOrder;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.sort.SpillSpace;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sink of a run: it puts the results that fire together in order, counts them, and gives them to the outputs. A group
 * is what one row, one watermark or one tick of the clock fires. Where only watermarks fire, window ends ascend all
 * through the run, and groups need no marking.
 */
final class ResultSink implements Sink<Result> {
    private static final String RESULTS = "results";
    private static final String LEFT_OUT = "left-out-results";
    private static final String ESTIMATES = "estimates";

    private final Outputs outputs;
    private final Watchers watchers;
    private final ResultOrder order;
    private final boolean live;
    private final boolean hasCheckpoints;
    private final boolean firesAtWindowEnds;
    private final boolean onlyWatermarksFire;
    private @Nullable RunPosition restored;

    /** The job's own count also has the results that {@code --top} drops. */
    private long written;

    /** How many of the written results hold an estimate. */
    private long estimates;
    /** How many results {@code --having} has kept from coming here. */
    private long leftOut;

    private Runnable atEachResult = () -> {};

    ResultSink(RunSpec spec, SpillSpace spill, Outputs outputs, Watchers watchers) {
        WindowingSpec windowing = spec.windowing();
        this.outputs = outputs;
        this.watchers = watchers;
        this.order = new ResultOrder(spill, windowing.top() > 0, this::passOn);
        this.live = RunFiles.hasLiveInput(spec);
        this.hasCheckpoints = spec.durability().checkpointDir() != null;
        this.firesAtWindowEnds = !windowing.firesBeforeEnd() && !windowing.processingTime();
        this.onlyWatermarksFire = firesAtWindowEnds
                && !windowing.dependsOnOrder()
                && windowing.lateness().isZero();
        endGroup();
    }

    /** Learns where groups begin. It must read the rows before the windows do, which then get rows one by one. */
    void watchBeforeWindows(DataStream<Row> rows) {
        if (!onlyWatermarksFire) {
            rows.forEach(row -> endGroup());
            rows.forEachWatermark(watermark -> {
                endGroup();
                if (firesAtWindowEnds) {
                    order.expectAscendingEnds();
                }
            });
        }
    }

    /** Ends each group at once, for the watchers' sake. It must read the rows after the windows. */
    void watchAfterWindows(DataStream<Row> rows) {
        rows.forEach(row -> endGroup());
        rows.forEachWatermark(watermark -> endGroup());
    }

    private void endGroup() {
        order.endGroup();
        if (onlyWatermarksFire) {
            order.expectAscendingEnds();
        }
    }

    /** Sets what runs often while results are written. It may throw to abandon them. */
    void atEachResult(Runnable watcher) {
        atEachResult = watcher;
    }

    @Override
    public void open(ConnectorContext context) {
        outputs.open(context);
        restored = context.position().isEmpty() ? null : new RunPosition(context.position());
    }

    @Override
    public void write(Result result, long timestamp) {
        atEachResult.run();
        order.add(result);
    }

    void leaveOut() {
        atEachResult.run();
        leftOut++;
    }

    private void passOn(Result result) {
        atEachResult.run();
        outputs.write(result);
        written++;
        estimates += result.hasEstimate() ? 1 : 0;
        watchers.written(result);
    }

    /** Nobody waits for the results of whole files, and a table is better for being held. */
    @Override
    public void flush() {
        endGroup();
        if (live) {
            outputs.flush();
        }
    }

    @Override
    public Map<String, String> prepare() {
        var position = new RunPosition();
        if (hasCheckpoints) {
            outputs.save(position);
            position.put(RESULTS, written);
            if (estimates > 0) {
                position.put(ESTIMATES, estimates);
            }
            if (leftOut > 0) {
                position.put(LEFT_OUT, leftOut);
            }
        }
        return position.toMap();
    }

    /** Goes on from the checkpoint, if there is one. All parts of the run have accepted it by now. */
    void resume(boolean finished) {
        if (restored != null) {
            written = restored.number(RESULTS);
            estimates = restored.number(ESTIMATES, 0);
            leftOut = restored.number(LEFT_OUT, 0);
            outputs.resume(restored, finished);
        }
    }

    @Override
    public void commit(Map<String, String> position) {
        if (hasCheckpoints) {
            outputs.commit(new RunPosition(position));
        }
    }

    @Override
    public void finish() {
        outputs.finish();
    }

    long written() {
        return written;
    }

    long leftOut() {
        return leftOut;
    }

    long estimates() {
        return estimates;
    }

    @Override
    public void close() {
        try (order) {
            outputs.close();
        }
    }
}
