package io.mullion.internal.aligned;

import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;

/**
 * Puts windows together for one preview, oldest first, as {@link TwoStacks} does. It has stacks of its own, since moving
 * the key's would regroup the floating-point sums of later firings.
 *
 * <p>Cost: O(1) merges for each window, and for each slice in any of them.
 */
final class PreviewStacks<T> {
    private final FoldContents<T> fold;
    private final AlignedKey key;
    private final Cell back = new Cell();
    private SortedCells front;
    private long pivot = Times.NONE;
    private long backEnd = Times.NONE;

    PreviewStacks(FoldContents<T> fold, AlignedKey key) {
        this.fold = fold;
        this.key = key;
        this.front = new SortedCells(fold, SortedCells.Extra.PARTIAL, 1);
    }

    /** Returns a new accumulator of a window's slices. */
    Cell total(TimeWindow window) throws Exception {
        if (window.getStart() >= pivot) {
            pivot = window.getEnd();
            front = SlicedAlgorithm.slicesBetween(key, fold, window.getStart(), pivot);
            if (front.last()) {
                fold.buildPartials(front, Long.MIN_VALUE);
            }
            fold.open(back);
        } else {
            fold.mergeFrom(SlicedAlgorithm.slicesBetween(key, fold, backEnd, window.getEnd()), Long.MIN_VALUE, back);
        }
        backEnd = window.getEnd();
        Cell total = new Cell();
        fold.open(total);
        fold.mergePartial(front, window.getStart(), total);
        fold.merge(total, back);
        return total;
    }
}
