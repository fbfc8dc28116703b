package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.error.HeapAlarm;
import io.mullion.table.row.Row;
import io.mullion.table.source.RowSource;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Passes on the rows of an input as they arrive. It shows progress, copies the rows that windows will keep, and in
 * processing time gives a row without a time the time of its arrival. */
final class ArrivingRows implements Source<Row>, Source.Batch<Row> {
    private static final long HINT_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Fewer rows than this may be only a small part of the batch that they keep in memory. */
    private static final int FEWEST_SHARING = 256;

    private final RowSource source;
    private final ProgressBar bar;
    private final PrintStream err;
    private final boolean stampsRows;
    private final boolean sorts;
    private final boolean copiesRows;
    private final boolean mayGoByClock;
    private final long longestTrailingMillis;

    private final long started = System.nanoTime();
    private boolean mayHint;
    private long clock;
    private long read;

    @SuppressWarnings("NullAway.Init") // Set before each poll of the source.
    private Batch<Row> next;

    ArrivingRows(RunSpec spec, RowSource source, ProgressBar bar, PrintStream err) {
        this.source = source;
        this.bar = bar;
        this.err = err;
        this.stampsRows = spec.windowing().processingTime() && !spec.hasTime();
        this.sorts = spec.sortsRows();
        this.copiesRows = sorts || spec.windowing().keepsRows();
        this.mayGoByClock = spec.windowing().trailing() == null;
        this.longestTrailingMillis = spec.windowing().longestTrailingMillis();
        this.mayHint = RunFiles.hasLiveInput(spec)
                && spec.waitsForTheEnd()
                && spec.source().topic() == null;
    }

    @Override
    public void open(ConnectorContext context) throws Exception {
        source.open(context);
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) throws Exception {
        next = batch;
        Status status = source.poll(this, wait);
        HeapAlarm.check();
        if (mayHint && System.nanoTime() - started > HINT_NANOS) {
            mayHint = false;
            err.println("Hint: results appear only when the input ends. To get them as rows come, add"
                    + " --out-of-order DUR" + (mayGoByClock ? " or --processing-time." : "."));
        }
        bar.show(source::share, read, "row");
        return status;
    }

    @Override
    public void add(Row row, long timestamp) {
        read++;
        if (stampsRows) {
            clock = Math.max(clock, System.currentTimeMillis());
        }
        next.add(stampsRows ? row.at(clock) : copiesRows ? row.copy() : row, timestamp);
    }

    @Override
    public void addAll(List<? extends Row> rows) {
        if (stampsRows || (copiesRows && !leaveTogether(rows))) {
            rows.forEach(this::add);
        } else {
            read += rows.size();
            next.addAll(rows);
        }
    }

    /**
     * A row keeps its whole batch in memory. That costs nothing if a sort or trailing windows drop all the batch's rows
     * at about the same time.
     */
    private boolean leaveTogether(List<? extends Row> rows) {
        if (rows.size() < FEWEST_SHARING) {
            return false;
        }
        if (sorts) {
            return true;
        }
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (int i = 0; longestTrailingMillis > 0 && i < rows.size(); i++) {
            earliest = Math.min(earliest, rows.get(i).time());
            latest = Math.max(latest, rows.get(i).time());
        }
        return longestTrailingMillis > 0 && latest - earliest <= longestTrailingMillis;
    }

    @Override
    public void addBad(Object undecoded, Exception cause) {
        next.addBad(undecoded, cause);
    }

    @Override
    public void partition(String name) {
        next.partition(name);
    }

    @Override
    public void endPartition(String name) {
        next.endPartition(name);
    }

    @Override
    public Map<String, String> position() throws Exception {
        return source.position();
    }

    @Override
    public void commit(Map<String, String> position) throws Exception {
        source.commit(position);
    }

    @Override
    public void close() {
        source.close();
    }
}
