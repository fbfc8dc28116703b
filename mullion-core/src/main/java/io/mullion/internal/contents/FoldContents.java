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

    /** Adds an element to {@code count} cells of one page, from the cursor on. The scratch cell is overwritten. */
    public void addToRun(SortedCells cells, int count, Cell scratch, T element, long timestamp) throws Exception {
        for (int left = count; left > 0; left--) {
            cells.load(scratch);
            add(scratch, element, timestamp);
            cells.store(scratch);
            cells.next();
        }
    }

    /**
     * Gives the cell at the cursor, and each before it down to the key {@code from}, a partial result: the fold of that
     * cell and all after it, up to the cursor. The function must be combinable.
     */
    public final void buildPartials(SortedCells cells, long from) throws Exception {
        Cell after = new Cell();
        Cell partial = new Cell();
        Cell current = new Cell();
        open(after);
        do {
            if (cells.key() < from) {
                return;
            }
            open(partial);
            cells.load(current);
            merge(partial, current);
            merge(partial, after);
            cells.storePartial(partial);
            after.take(partial);
        } while (cells.previous());
    }
}
