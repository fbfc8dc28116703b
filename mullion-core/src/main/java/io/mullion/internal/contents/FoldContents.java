package io.mullion.internal.contents;

import io.mullion.internal.codec.Copier;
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

    /** Returns a cell whose accumulator the function may keep or change. */
    abstract Cell copy(Cell cell, Copier copier) throws Exception;

    @Override
    public final void preview(Cell cell, Window window, Copier copier) throws Exception {
        fire(copy(cell, copier), window);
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
            Cell used = after;
            after = partial;
            partial = used;
        } while (cells.previous());
    }

    /** Folds the cells from the key {@code from} on into a total. The function must be combinable. */
    public final void mergeFrom(SortedCells cells, long from, Cell total) throws Exception {
        Cell each = new Cell();
        for (boolean more = cells.seek(from); more; more = cells.next()) {
            cells.load(each);
            merge(total, each);
        }
    }

    /** As {@link #mergeFrom}, in one step, for cells that have their partial results. */
    public final void mergePartial(SortedCells cells, long from, Cell total) throws Exception {
        if (cells.seek(from)) {
            Cell partial = new Cell();
            cells.loadPartial(partial);
            merge(total, partial);
        }
    }
}
