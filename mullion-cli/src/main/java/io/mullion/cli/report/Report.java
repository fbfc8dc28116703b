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
    private final Leaders leaders;

    /** How many rows a checkpoint held at the start, or null if there was none. */
    private @Nullable Long resumedAfter;

    private boolean hadFinished;

    /** The number of the last row, from 1. */
    private long row;

    private long watermark = Long.MIN_VALUE;

    /** What would be the cause of a result now. */
    private Cause cause;

    /** The last row, until the next shows that it was not late. */
    private @Nullable Arrival undecided;

    public Report(RunSpec spec) {
        this.spec = spec;
        this.file = requireNonNull(spec.watch().report());
        this.measuresDisorder = spec.hasTime() && !spec.windowing().processingTime();
        this.lag = new Lag(spec);
        this.disorder = new DisorderHistogram(
                spec.watermarks() == null ? 0 : spec.watermarks().outOfOrder().toMillis());
        this.leaders = new Leaders(spec);
        this.cause = afterRow();
    }

    private Cause afterRow() {
        return spec.waitsForTheEnd() ? Cause.END : spec.windowing().processingTime() ? Cause.CLOCK : Cause.ROW;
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
        decide(false);
        cause = afterRow();
        undecided = new Arrival(
                ++row,
                spec.windowing().processingTime() ? System.currentTimeMillis() : next.time(),
                measuresDisorder ? lag.of(next, sequence) : 0,
                watermark,
                Labels.bounded(next.key()));
        leaders.count(undecided.key());
    }

    @Override
    public void late(Row late) {
        decide(true);
    }

    private void decide(boolean late) {
        Arrival arrival = undecided;
        undecided = null;
        if (arrival != null) {
            arrivals.add(arrival, late);
            disorder.add(arrival.lag(), late);
            if (late) {
                leaders.countLate(arrival.key());
            }
        }
    }

    @Override
    public void watermark(long reached) {
        if (reached == Long.MAX_VALUE) {
            cause = Cause.END;
        } else if (spec.watermarks() != null) {
            // Any other watermark only steps through rows that have all arrived.
            cause = Cause.WATERMARK;
            watermark = reached;
        }
    }

    @Override
    public void written(Result result) {
        Key key = Labels.bounded(result.key());
        firings.add(result, key, cause, row, watermark);
        leaders.add(key, result);
    }

    @Override
    public void ended(RunSummary summary) {
        decide(false);
        // The same command after a finished run must not replace that run's page with one of no rows.
        if (!hadFinished || !Files.exists(Path.of(file))) {
            Destination.writeWhole(file, OutputName.heeded(file, spec.rules()).compression(), Page.of(data(summary)));
        }
    }

    private Map<String, Object> data(RunSummary summary) {
        var labels = new Labels();
        // In the order of their claim on the room for labels.
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("leaders", leaders.data(labels));
        data.put("arrivals", arrivals.data(labels));
        data.put("firings", firings.data(labels));
        data.put("labels", labels.data());
        data.put("disorder", measuresDisorder ? disorder.data() : null);
        data.put("run", Facts.ofRun(spec));
        data.put("totals", Facts.ofTotals(spec, summary));
        data.put("resumedAfter", resumedAfter);
        data.put("lastRow", row);
        data.put("lastWatermark", Json.watermark(watermark));
        return data;
    }
}
