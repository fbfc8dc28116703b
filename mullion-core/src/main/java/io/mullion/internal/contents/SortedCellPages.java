package io.mullion.internal.contents;

import io.mullion.internal.collections.Cell;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The pages of long {@link SortedCells}, by the least key that each may hold. The directory is sorted cells too,
 * and is cut into pages in its turn, which makes the whole a B-tree. An entry of it holds a page's two arrays and its
 * bounds, with no object between: that would be one more cache miss for each element (the growth benchmark).
 *
 * <p>Invariant: the directory's cursor is at the open page, whose entry is out of date, and its first key is the least
 * there is.
 */
final class SortedCellPages {
    private final SortedCells owner;
    private final SortedCells directory = new SortedCells();
    private final Cell blank = new Cell();

    /** Starts with the owner's arrays as the only page. */
    SortedCellPages(SortedCells owner) {
        this.owner = owner;
        directory.append(Long.MIN_VALUE, blank);
    }

    private void close() {
        int slot = 2 * directory.at;
        // Mostly the arrays are the same, and storing a reference costs a write barrier.
        if (directory.refs[slot] != owner.words) {
            directory.refs[slot] = owner.words;
            directory.refs[slot + 1] = owner.refs;
        }
        directory.setMark((long) owner.head << Integer.SIZE | owner.tail);
    }

    private void open() {
        int slot = 2 * directory.at;
        owner.words = (long[]) Objects.requireNonNull(directory.refs[slot]);
        owner.refs = (@Nullable Object[]) Objects.requireNonNull(directory.refs[slot + 1]);
        owner.head = head();
        owner.tail = tail();
    }

    private int head() {
        return (int) (directory.mark() >>> Integer.SIZE);
    }

    private int tail() {
        return (int) directory.mark();
    }

    void turnToFirst() {
        close();
        directory.first();
        open();
    }

    void turnToLast() {
        close();
        directory.last();
        open();
    }

    boolean turnToNext() {
        close();
        if (!directory.next()) {
            directory.last();
            return false;
        }
        open();
        return true;
    }

    boolean turnToPrevious() {
        close();
        if (!directory.previous()) {
            directory.first();
            return false;
        }
        open();
        return true;
    }

    /** Opens the page where a key is or belongs. */
    void turnTo(long key) {
        close();
        if (!directory.find(key)) {
            directory.previous();
        }
        open();
    }

    /** Adds a page after the open one. It counts as open, and the owner gives it its arrays. */
    void add(long floor) {
        close();
        directory.find(floor);
        directory.insert(floor, blank);
    }

    /** Removes the open page and opens the next, which takes over its keys. Without a next, opens the one before. */
    boolean removeOpen() {
        long floor = directory.key();
        boolean more = turnToNext();
        directory.remove();
        if (more) {
            directory.find(floor);
        } else {
            directory.last();
            open();
        }
        return more;
    }

    boolean isSingle() {
        return directory.isSingle();
    }

    /** Counts the entries of all pages. */
    int size() {
        close();
        long floor = directory.key();
        int size = 0;
        for (boolean more = directory.first(); more; more = directory.next()) {
            size += tail() - head();
        }
        directory.find(floor);
        return size;
    }
}
