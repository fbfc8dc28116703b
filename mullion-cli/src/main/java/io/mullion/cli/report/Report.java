package io.mullion.cli.report;

import static java.util.Objects.requireNonNull;

import io.mullion.Job;
import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.run.RunSummary;
import io.mullion.cli.run.Watcher;
import io.mullion.cli.spec.OutputName;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.watch.Lag;
import io.mullion.table.output.Destination;
import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches a run, and writes a page with its charts when it ends. */
public final class Report implements Watcher {
    private final RunSpec spec;
    private final String file;
    private final boolean measuresDisorder;
    private final Lag lag;
    private final DisorderHistogram disorder;
    private final Arrivals arrivals = new Arrivals();
    private final Firings firings = new Firings();
    private final BusiestKeys keys;
    private final LateRowAdvice advice;

    /** How many rows a checkpoint held at the start, or null if there was none. */
    private @Nullable Long resumedAfter;

    private boolean hadFinished;

    /** The number of the last row, from 1. */
    private long row;

    private long watermark = Long.MIN_VALUE;

    /** Null unless the rows are sorted for windows that have no bounds in time. */
    private @Nullable SortedStep step;

    /** What would be the cause of a result now. */
    private FiringCause cause;

    /** The last row, while it may still turn out to be late. */
    private @Nullable Arrival lastRow;

    public Report(RunSpec spec) {
        this.spec = spec;
        this.file = requireNonNull(spec.watch().report());
        this.measuresDisorder = spec.hasTime() && !spec.windowing().processingTime();
        this.lag = new Lag(spec);
        long outOfOrder =
                spec.watermarks() == null ? 0 : spec.watermarks().outOfOrder().toMillis();
        this.disorder = new DisorderHistogram(outOfOrder);
        this.advice = new LateRowAdvice(outOfOrder);
        this.keys = new BusiestKeys(spec);
        this.cause = causeAfterRow();
        this.step = spec.sortsRows() && !RunDescription.hasBounds(spec) ? new SortedStep() : null;
    }

    private FiringCause causeAfterRow() {
        return spec.waitsForTheEnd()
                ? FiringCause.END
                : spec.windowing().processingTime() ? FiringCause.CLOCK : FiringCause.ROW;
    }

    @Override
    public void started(Job job) {
        if (!job.position().isEmpty()) {
            hadFinished = JobPosition.isFinished(job.position());
            resumedAfter = job.stats().elements();
            // A run that sorts reads all its rows again.
            row = spec.sortsRows() ? 0 : resumedAfter;
        }
    }

    @Override
    public void read(Row next, int sequence) {
        settleLastRow(false);
        cause = causeAfterRow();
        lastRow = new Arrival(
                ++row,
                spec.windowing().processingTime() ? System.currentTimeMillis() : next.time(),
                measuresDisorder ? lag.of(next, sequence) : 0,
                watermark,
                Labels.bounded(next.key()));
        keys.countRow(lastRow.key());
    }

    @Override
    public void late(Row late) {
        settleLastRow(true);
    }

    private void settleLastRow(boolean late) {
        Arrival arrival = lastRow;
        lastRow = null;
        if (arrival != null) {
            arrivals.add(arrival, late);
            disorder.add(arrival.lag(), late);
            advice.add(arrival, late);
            if (late) {
                keys.countLate(arrival.key());
            }
        }
    }

    @Override
    public void watermark(long reached) {
        if (reached == Long.MAX_VALUE) {
            cause = FiringCause.END;
        } else if (spec.watermarks() != null) {
            cause = FiringCause.WATERMARK;
            watermark = reached;
        } else if (step != null) {
            // This watermark only steps through rows that have all arrived.
            step = step.next(reached);
        }
    }

    @Override
    public void written(Result result) {
        Key key = Labels.bounded(result.key());
        keys.addResult(
                key, result, firings.add(result, key, new ReportedFiring.Circumstances(cause, row, watermark, step)));
    }

    @Override
    public void ended(RunSummary summary) {
        settleLastRow(false);
        // The same command after a finished run must not replace that run's page with one of no rows.
        if (!hadFinished || !Files.exists(Path.of(file))) {
            Destination.writeWhole(file, OutputName.heeded(file, spec.rules()).compression(), Page.of(data(summary)));
        }
    }

    private Map<String, Object> data(RunSummary summary) {
        var labels = new Labels();
        Map<String, Object> data = new LinkedHashMap<>();
        // Keys, rows and firings take their room for labels in this order.
        BusiestKeys.Listing listing = keys.list(labels);
        data.put("keys", listing.data());
        data.put("arrivals", arrivals.data(labels));
        data.put("firings", firings.data(labels, listing.firings().stream()));
        data.put("labels", labels.data());
        data.put("disorder", measuresDisorder ? disorder.data() : null);
        data.put("run", RunDescription.ofRun(spec));
        data.put("totals", RunDescription.ofTotals(spec, summary));
        data.put("lateCure", advice.flag());
        data.put("resumedAfter", resumedAfter);
        data.put("lastRow", row);
        data.put("lastWatermark", Json.watermark(watermark));
        return data;
    }
}
