package io.mullion.internal.contents;

import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * What windows keep of their elements, in a {@link Cell}, and what they yield when they fire. It knows nothing of time
 * or triggers, so every algorithm can hold any kind.
 *
 * @param <T> the type of the elements
 */
public abstract class Contents<T> {
    Contents() {}

    /** Tells whether a cell always holds just the words that {@link #pack} writes. Such contents take a cell in place of its one element. */
    public boolean isPrimitive() {
        return false;
    }

    /** Returns how many words {@link #pack} writes, or 0 if it never does. */
    public int packedLength() {
        return 0;
    }

    /** Copies what a cell holds into an array, and tells whether it did. */
    public boolean pack(Cell cell, long[] words, int at) {
        return false;
    }

    /** Sets a cell to what was packed. It may overwrite the accumulator that the cell has. */
    public void unpack(long[] words, int at, Cell cell) throws Exception {
        throw new IllegalStateException("Nothing was packed");
    }

    /** Makes a cell ready for its first element. */
    public abstract void open(Cell cell) throws Exception;

    /** Adds an element. */
    public abstract void add(Cell cell, T element, long timestamp) throws Exception;

    /** Joins the contents of a later session to those of an earlier one. The later cell is not used again. */
    public abstract void absorb(Cell earlier, Cell later) throws Exception;

    /** Gives the contents to the window function. Returns whether any are left; if not, the caller drops the cell. */
    public abstract boolean fire(Cell cell, Window window) throws Exception;

    /** Gives the window function what {@link #fire} would, but as copies, and leaves the cell as it is. */
    public abstract void preview(Cell cell, Window window, Copier copier) throws Exception;

    /** Lets a cell stand for what another holds, until either changes. */
    public void assign(Cell target, Cell source) {
        target.bits = source.bits;
        target.ref = source.ref;
    }

    /** Frees what a cell holds. */
    public void drop(Cell cell) {
        cell.ref = null;
    }

    /** Writes what a cell holds. */
    public abstract void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException;

    /** Reads what {@link #write} wrote. */
    public abstract void read(Cell cell, DataInput in, Storage<T> storage) throws IOException;
}
