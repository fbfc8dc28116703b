package io.mullion.internal.contents;

import io.mullion.internal.collections.Cell;
import io.mullion.windows.Window;

/**
 * Contents that are one accumulator.
 *
 * @param <T> the type of the elements
 */
public abstract class FoldContents<T> extends Contents<T> {
    FoldContents() {}

    /** Folds {@code other} into {@code target}. For a combinable function, it only reads {@code other}. */
    public abstract void merge(Cell target, Cell other) throws Exception;

    @Override
    public final void absorb(Cell earlier, Cell later) throws Exception {
        merge(earlier, later);
    }

    /** Fires an accumulator that was built from what an evictor left. */
    void fireEvicted(Cell cell, Window window) throws Exception {
        fire(cell, window);
    }

    /** Adds an element to {@code count} rows of one page, from the cursor on. The scratch cell is overwritten. */
    public void addToRun(SortedCells rows, int count, Cell scratch, T element, long timestamp) throws Exception {
        for (int left = count; left > 0; left--) {
            rows.load(scratch);
            add(scratch, element, timestamp);
            rows.store(scratch);
            rows.next();
        }
    }

    /**
     * Gives the row at the cursor, and each before it down to the key {@code from}, a partial result: the fold of that
     * row and all after it, up to the cursor. The function must be combinable.
     */
    public final void buildPartials(SortedCells rows, long from) throws Exception {
        Cell after = new Cell();
        Cell partial = new Cell();
        Cell row = new Cell();
        open(after);
        do {
            if (rows.key() < from) {
                return;
            }
            open(partial);
            rows.load(row);
            merge(partial, row);
            merge(partial, after);
            rows.storePartial(partial);
            after.take(partial);
        } while (rows.previous());
    }
}
