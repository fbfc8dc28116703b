package io.mullion.table.source;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.error.DataException;
import io.mullion.table.error.UsageException;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.resume.StopSignal;
import io.mullion.table.row.Row;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes a source resumable that can only start from its beginning, but gives the same rows in the same order each time.
 * The position is the number of rows given, and a resumed run passes over that many.
 */
public final class ReplayedRows implements Source<Row> {
    static final String GIVEN = "rows-given";

    private final Source<Row> source;
    private final LongFunction<@Nullable Map<String, String>> beforeBadInput;
    private final StopSignal stop;
    private final int mostRows;
    private final CollectingBatch<Row> polled = new CollectingBatch<>();
    private @Nullable ConnectorContext context;
    private Status status = Status.MORE;
    private int next;
    private int batchRows = 1;

    /** What the last poll has seen of the signal; null if it has not looked. */
    private @Nullable Boolean stopSeen;

    private long read;
    private long given;
    private boolean hasCheckpoint;
    private @Nullable RuntimeException badInput;
    private @Nullable Map<String, String> loosened;

    /**
     * @param beforeBadInput as {@link RowSource#positionBeforeBadInput}
     * @param mostRows in one poll, where rows can fire windows; 0 if they cannot, and may come in any number
     */
    public ReplayedRows(
            Source<Row> source,
            LongFunction<@Nullable Map<String, String>> beforeBadInput,
            StopSignal stop,
            int mostRows) {
        this.stop = stop;
        this.source = source;
        this.beforeBadInput = beforeBadInput;
        this.mostRows = mostRows;
    }

    @Override
    public void open(ConnectorContext opened) throws Exception {
        context = opened;
        given = new RunPosition(opened.position()).number(GIVEN, 0);
        source.open(opened);
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) throws Exception {
        stopSeen = null;
        if (badInput != null) {
            throw badInput;
        }
        if (next == polled.items.size() && status != Status.END) {
            polled.items.clear();
            next = 0;
            fill(wait);
        }
        int count = mostRows == 0 ? polled.items.size() - next : rowsBeforeStop();
        int skipped = (int) Math.min(count, Math.max(0, given - read));
        batch.addAll(polled.items.subList(next + skipped, next + count));
        next += count;
        read += count;
        given = Math.max(given, read);
        if (status != Status.END || next < polled.items.size() || Boolean.TRUE.equals(stopSeen)) {
            return Status.MORE;
        }
        if (read < given) {
            throw new DataException(
                    "An input was cut short while it was being read. Restore the whole file, and run again.");
        }
        return Status.END;
    }

    /**
     * A batch ends with the row at which a signal is seen. Batches start small, since nobody knows yet what a row
     * costs.
     */
    private int rowsBeforeStop() {
        int most = Math.min(batchRows, polled.items.size() - next);
        batchRows = most == batchRows ? Math.min(2 * batchRows, mostRows) : batchRows;
        int count = 0;
        while (count < most && !Boolean.TRUE.equals(stopSeen)) {
            count++;
            stopSeen = stop.isRaised();
        }
        return count;
    }

    /** Tells whether the run is to stop after the last poll. */
    public boolean isStopping() {
        return stopSeen != null ? stopSeen : stop.isRaised();
    }

    /** Bad input has to change before the run can go on, so a checkpoint that binds it is replaced by a looser one. */
    private void fill(Duration wait) throws Exception {
        try {
            status = source.poll(polled, wait);
        } catch (DataException | UsageException e) {
            badInput = e;
            loosened = hasCheckpoint ? beforeBadInput.apply(given) : null;
            if (loosened == null) {
                throw e;
            }
            Objects.requireNonNull(context).requestCheckpoint();
        }
    }

    /** Returns the bad input that is about to end the run, if there is any. */
    public @Nullable RuntimeException badInput() {
        return badInput;
    }

    @Override
    public Map<String, String> position() throws Exception {
        // A checkpoint with this position may reach the disk well before its commit is heard of.
        hasCheckpoint = true;
        var position = new RunPosition(loosened != null ? loosened : source.position());
        position.put(GIVEN, given);
        return position.toMap();
    }

    @Override
    public void commit(Map<String, String> position) {
        hasCheckpoint = true;
    }

    @Override
    public void close() throws Exception {
        source.close();
    }
}
