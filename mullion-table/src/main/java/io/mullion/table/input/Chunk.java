package io.mullion.table.input;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Some bytes of an input, and what a scanner has made of their whole lines. */
final class Chunk {
    final byte[] bytes;

    /** Where the first whole line starts, where the last ends, and where the bytes end. */
    int firstLine;

    int lastLineEnd;
    int length;

    /** What ends the input after these bytes, if that is a failure. */
    @Nullable
    IOException failure;

    /** The shape by which the runs were scanned, or are being scanned. */
    RowScanner.@Nullable RowShape shape;

    private Future<List<PlainRun>> scan = CompletableFuture.completedFuture(List.of());
    private int next;

    Chunk(byte[] bytes) {
        this.bytes = bytes;
    }

    void setRuns(RowScanner.RowShape by, Future<List<PlainRun>> runs) {
        shape = by;
        scan = runs;
        next = 0;
    }

    /** Waits for the scan. */
    List<PlainRun> runs() {
        return WorkerPool.await(scan);
    }

    /** Returns the run that starts at a place, if there is one. Places must not go back. */
    @Nullable
    PlainRun runAt(int place) {
        List<PlainRun> runs = runs();
        while (next < runs.size() && runs.get(next).from < place) {
            next++;
        }
        return next < runs.size() && runs.get(next).from == place ? runs.get(next) : null;
    }
}
