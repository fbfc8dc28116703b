package io.mullion.table.output;

import io.mullion.table.sort.SpillSpace;
import io.mullion.table.sort.SpillingSorter;
import java.util.Comparator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the results that fire together in order: by window end, then key, then as they fired.
 *
 * <p>Where the engine is known to fire by window end already, only the results of one end are held at a time.
 * What is held spills to disk if it has to.
 */
public final class ResultOrder implements AutoCloseable {
    private final SpillingSorter<Result> held;
    private final Consumer<Result> next;
    private boolean endsAscend;
    private long lastEnd;
    /** A result that is alone so far, as most trailing ones stay, and needs no sorting. */
    private @Nullable Result only;

    /** @param ranked whether the keys of a window come in an order that must be kept */
    public ResultOrder(SpillSpace space, boolean ranked, Consumer<Result> next) {
        Comparator<Result> order = ranked ? Comparator.comparingLong(result -> result.end) : Comparator.naturalOrder();
        this.held = new SpillingSorter<>(order, new Result.Codec(), space);
        this.next = next;
    }

    /** Promises that, until the group ends, no result ends before one that was added earlier. */
    public void expectAscendingEnds() {
        endsAscend = true;
    }

    public void add(Result result) {
        if (endsAscend && result.end != lastEnd) {
            drain();
        }
        lastEnd = result.end;
        if (only == null && held.isEmpty()) {
            only = result;
            return;
        }
        if (only != null) {
            held.add(only);
            only = null;
        }
        held.add(result);
    }

    private void drain() {
        Result alone = only;
        only = null;
        if (alone != null) {
            next.accept(alone);
        } else if (!held.isEmpty()) {
            held.drainTo(next);
        }
    }

    /** Says that all results that fire together have been added. */
    public void endGroup() {
        endsAscend = false;
        drain();
    }

    @Override
    public void close() {
        held.close();
    }
}
