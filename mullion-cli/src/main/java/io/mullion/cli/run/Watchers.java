package io.mullion.cli.run;

import io.mullion.Job;
import io.mullion.table.output.Result;
import io.mullion.table.row.Row;
import io.mullion.windows.WindowListener;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Passes each event of a run on to all its watchers. */
final class Watchers {
    private final Watcher[] all;
    private final IntSupplier sequence;
    private boolean started;

    /** @param sequence gives the partition of the rows that are being read */
    Watchers(List<Watcher> all, IntSupplier sequence) {
        this.all = all.toArray(new Watcher[0]);
        this.sequence = sequence;
    }

    boolean isEmpty() {
        return all.length == 0;
    }

    @Nullable
    WindowListener listener() {
        WindowListener listener = null;
        for (Watcher watcher : all) {
            listener = listener != null ? listener : watcher.listener();
        }
        return listener;
    }

    void started(Job job) {
        started = true;
        for (Watcher watcher : all) {
            watcher.started(job);
        }
    }

    void read(Row row) {
        for (Watcher watcher : all) {
            watcher.read(row, sequence.getAsInt());
        }
    }

    /** A restored job repeats its last watermark before it starts. The watchers are not told of that one. */
    void watermark(long watermark) {
        for (int i = 0; started && i < all.length; i++) {
            all[i].watermark(watermark);
        }
    }

    void written(Result result) {
        for (Watcher watcher : all) {
            watcher.written(result);
        }
    }

    void late(Row row) {
        for (Watcher watcher : all) {
            watcher.late(row);
        }
    }

    void ended(RunSummary summary) {
        for (Watcher watcher : all) {
            watcher.ended(summary);
        }
    }
}
