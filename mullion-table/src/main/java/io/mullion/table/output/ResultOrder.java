package io.mullion.table.output;

import io.mullion.table.sort.SpillSpace;
import io.mullion.table.sort.SpillingSorter;
import java.util.Comparator;
import java.util.function.Consumer;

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
    /** The results while they are few, as most trailing ones stay, in order. They spare the sorter's work. */
    private final Result[] few = new Result[8];

    private int count;
    private final Comparator<Result> order;

    /** @param ranked whether the keys of a window come in an order that must be kept */
    public ResultOrder(SpillSpace space, boolean ranked, Consumer<Result> next) {
        this.order = ranked ? Comparator.comparingLong(result -> result.end) : Comparator.naturalOrder();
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
        if (count < few.length && held.isEmpty()) {
            int at = count++;
            for (; at > 0 && order.compare(few[at - 1], result) > 0; at--) {
                few[at] = few[at - 1];
            }
            few[at] = result;
            return;
        }
        passFewTo(held::add);
        held.add(result);
    }

    private void passFewTo(Consumer<Result> consumer) {
        int all = count;
        count = 0;
        for (int i = 0; i < all; i++) {
            consumer.accept(few[i]);
        }
    }

    private void drain() {
        passFewTo(next);
        if (!held.isEmpty()) {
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
