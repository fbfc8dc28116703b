package io.mullion.internal.trailing;

import static java.util.Objects.requireNonNull;

import io.mullion.internal.collections.Cell;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one key that windows can still cover, in order of their positions, and equal ones in order of arrival. A
 * position is a time, or the number of an element.
 *
 * <p>Invariant: no page is empty. The pages form a list, and also a treap in which each keeps the folds that have been asked for.
 *
 * <p>Cost: amortised O(1) to append or to drop the oldest, and O(log n) to insert or to fold any range.
 */
final class ElementHistory<T> {
    private static final int LONG = 4 * HistoryPage.CAPACITY;

    private @Nullable HistoryPage<T> head;
    private @Nullable HistoryPage<T> tail;
    private @Nullable HistoryPage<T> root;
    private int pagesMade;
    private int size;

    /** See {@link #nextDrop}. */
    private long nextDrop;

    int size() {
        return size;
    }

    /**
     * Returns the least position at which {@link #dropThrough} drops anything. A long history drops only whole pages, so that
     * most answers need not visit its other end.
     */
    long nextDrop() {
        return nextDrop;
    }

    private void findNextDrop() {
        if (head != null) {
            nextDrop = size > LONG ? head.last() : head.first();
        }
    }

    HistoryPage<T> oldest() {
        return requireNonNull(head);
    }

    HistoryPage<T> newest() {
        return requireNonNull(tail);
    }

    /**
     * Adds an element, and returns its page.
     *
     * @param counted whether positions are no timestamps
     */
    HistoryPage<T> add(long position, long timestamp, T element, boolean counted) {
        HistoryPage<T> page = tail;
        if (page == null) {
            // Most keys have few elements.
            page = new HistoryPage<>(2, counted, nextPriority());
            head = page;
            tail = page;
            root = page;
        } else if (page.last() <= position) {
            page = page.isFull() ? newPageAfter(page, counted) : page;
        } else {
            page = requireNonNull(pageFrom(position + 1));
            if (page.isFull()) {
                HistoryPage<T> later = newPageAfter(page, counted);
                page.splitInto(later);
                page = page.last() <= position ? later : page;
            }
        }
        page.insert(position, timestamp, element);
        size++;
        if (page == head || page.previous == head) {
            findNextDrop();
        }
        return page;
    }

    /** Scrambles a counter, so that the tree is balanced and yet the same in each run. */
    private int nextPriority() {
        int bits = ++pagesMade * 0x9E3779B9;
        bits = (bits ^ (bits >>> 16)) * 0x85EBCA6B;
        return bits ^ (bits >>> 13);
    }

    private HistoryPage<T> newPageAfter(HistoryPage<T> page, boolean counted) {
        var fresh = new HistoryPage<T>(HistoryPage.CAPACITY, counted, nextPriority());
        HistoryPage<T> next = page.next;
        HistoryPage<T> parent = page.right == null ? page : requireNonNull(next);
        if (page.right == null) {
            page.right = fresh;
        } else {
            parent.left = fresh;
        }
        fresh.parent = parent;
        parent.forgetSubtrees();
        fresh.previous = page;
        fresh.next = next;
        page.next = fresh;
        if (next == null) {
            tail = fresh;
        } else {
            next.previous = fresh;
        }
        while (fresh.parent != null && fresh.parent.priority < fresh.priority) {
            rotateUp(fresh, fresh.parent);
        }
        return fresh;
    }

    private void rotateUp(HistoryPage<T> page, HistoryPage<T> parent) {
        replace(parent, page);
        HistoryPage<T> moved;
        if (parent.left == page) {
            moved = page.right;
            parent.left = moved;
            page.right = parent;
        } else {
            moved = page.left;
            parent.right = moved;
            page.left = parent;
        }
        parent.parent = page;
        if (moved != null) {
            moved.parent = parent;
        }
    }

    /** Hangs a page where another is in the tree. */
    private void replace(HistoryPage<T> old, @Nullable HistoryPage<T> page) {
        HistoryPage<T> parent = old.parent;
        if (parent == null) {
            root = page;
        } else if (parent.left == old) {
            parent.left = page;
        } else {
            parent.right = page;
        }
        if (page != null) {
            page.parent = parent;
        }
    }

    /** Drops the elements at and before a position, but for those that {@link #nextDrop} lets wait. */
    void dropThrough(long position) {
        for (HistoryPage<T> page = head; page != null && nextDrop <= position; page = head) {
            if (page.last() <= position) {
                size -= page.end - page.start;
                unlinkHead(page);
            } else {
                page.elements[page.start++] = null;
                page.changed();
                size--;
            }
            findNextDrop();
        }
    }

    private void unlinkHead(HistoryPage<T> page) {
        page.forgetSubtrees();
        replace(page, page.right);
        head = page.next;
        if (head == null) {
            tail = null;
        } else {
            head.previous = null;
        }
    }

    /** Returns the first page with an element at or after a position, or null. */
    @Nullable
    HistoryPage<T> pageFrom(long position) {
        HistoryPage<T> last = tail;
        if (last == null || last.last() < position) {
            return null;
        }
        HistoryPage<T> before = last.previous;
        if (before == null || last.first() < position || before.last() < position) {
            return last;
        }
        if (before.previous == null || before.previous.last() < position) {
            return before;
        }
        HistoryPage<T> found = null;
        for (HistoryPage<T> page = root; page != null; ) {
            found = page.last() >= position ? page : found;
            page = found == page ? page.left : page.right;
        }
        return found;
    }

    /** Adds the elements from one position through another to a cell, and tells whether there were any. */
    boolean addRange(long from, long to, Cell into, TrailingFold<T> fold) throws Exception {
        HistoryPage<T> first = from > to ? null : pageFrom(from);
        if (first == null) {
            return false;
        }
        HistoryPage<T> third = first.next == null ? null : first.next.next;
        if (fold.isCombinable && third != null && third.first() <= to) {
            return addSubtree(root, from, to, false, false, into, fold);
        }
        boolean any = false;
        for (HistoryPage<T> page = first; page != null && page.first() <= to; page = page.next) {
            any |= addElements(page, from, to, into, fold);
        }
        return any;
    }

    private static <T> boolean addElements(HistoryPage<T> page, long from, long to, Cell into, TrailingFold<T> fold)
            throws Exception {
        int first = page.indexOf(from);
        int at = first;
        for (; at < page.end && page.positions[at] <= to; at++) {
            page.addTo(into, at, fold);
        }
        return at > first;
    }

    /** The flags tell whether all of the subtree is known to be within the lower and within the upper bound. */
    private static <T> boolean addSubtree(
            @Nullable HistoryPage<T> page,
            long from,
            long to,
            boolean above,
            boolean below,
            Cell into,
            TrailingFold<T> fold)
            throws Exception {
        if (page == null) {
            return false;
        }
        if (above && below) {
            fold.contents.merge(into, subtreeOf(page, fold));
            return true;
        }
        boolean any = page.first() >= from && addSubtree(page.left, from, to, above, page.first() <= to, into, fold);
        if (page.first() >= from && page.last() <= to) {
            fold.contents.merge(into, ownOf(page, fold));
            any = true;
        } else {
            any |= addElements(page, from, to, into, fold);
        }
        return (page.last() <= to && addSubtree(page.right, from, to, page.last() >= from, below, into, fold)) || any;
    }

    private static <T> Cell ownOf(HistoryPage<T> page, TrailingFold<T> fold) throws Exception {
        if (page.own == null) {
            Cell cell = fold.newCell();
            addElements(page, Long.MIN_VALUE, Long.MAX_VALUE, cell, fold);
            page.own = cell;
        }
        return page.own;
    }

    private static <T> Cell subtreeOf(HistoryPage<T> page, TrailingFold<T> fold) throws Exception {
        if (page.subtree == null) {
            Cell cell = fold.newCell();
            fold.contents.merge(cell, ownOf(page, fold));
            if (page.left != null) {
                fold.contents.merge(cell, subtreeOf(page.left, fold));
            }
            if (page.right != null) {
                fold.contents.merge(cell, subtreeOf(page.right, fold));
            }
            page.subtree = cell;
        }
        return page.subtree;
    }
}
