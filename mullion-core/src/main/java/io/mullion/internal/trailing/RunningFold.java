package io.mullion.internal.trailing;

import io.mullion.internal.collections.Cell;

/**
 * The fold of a range that moves forward over an {@link ElementHistory}, for a combinable function. It is two stacks, of which the
 * older holds only the next page's worth of elements to leave, so that large accumulators stay few.
 *
 * <p>Invariant: each slot from {@link #next} through {@link #last} has the fold of the leaving elements from the one whose position is
 * its mark on. The slot {@link #REST} has that of all positions from {@link #restFrom} through {@link #to}. No position is in both.
 *
 * <p>Cost: amortised O(1) for each element that enters and leaves. The two are rebuilt when the last leaving one has gone.
 */
final class RunningFold<T> extends PartialResults<T> {
    private static final int REST = 0;

    private int next;
    private int last;
    private boolean restHasElements;
    private boolean isValid;
    private long restFrom;
    private long to = Long.MIN_VALUE;

    RunningFold(TrailingFold<T> fold) {
        super(1 + HistoryPage.CAPACITY, fold);
    }

    /** Tells whether a range of its length that ends here is not behind its own. */
    boolean canReach(long end) {
        return end >= to;
    }

    /** Hears of an element that the history has just taken. */
    void added(long position, long timestamp, T element, TrailingFold<T> fold) throws Exception {
        if (!isValid || position > to) {
            return;
        }
        if (position >= restFrom) {
            Cell rest = get(REST, fold.spare, fold);
            fold.contents.add(rest, element, timestamp);
            put(REST, rest, fold);
            restHasElements = true;
        } else {
            isValid = false;
        }
    }

    /** Moves to a range, adds its elements to a cell, and tells whether there were any. */
    boolean addTo(Cell into, long from, long end, ElementHistory<T> history, TrailingFold<T> fold) throws Exception {
        Cell rest = fold.spare;
        if (!isValid || from > restFrom) {
            isValid = false;
            foldLeaving(from, end, history, fold);
            fold.clear(rest);
            restHasElements = history.addRange(restFrom, end, rest, fold);
            isValid = true;
        } else {
            rest = get(REST, rest, fold);
            restHasElements |= end > to && history.addRange(to + 1, end, rest, fold);
        }
        to = end;
        if (restHasElements) {
            fold.contents.merge(into, rest);
        }
        put(REST, rest, fold);
        while (next <= last && mark(next) < from) {
            next++;
        }
        if (next <= last) {
            fold.contents.merge(into, get(next, fold.spare, fold));
        }
        return next <= last || restHasElements;
    }

    /** Takes the elements of the range's first page that lie before its end, and before any position that the next page shares. */
    private void foldLeaving(long from, long end, ElementHistory<T> history, TrailingFold<T> fold) throws Exception {
        next = REST + 1;
        last = REST;
        restFrom = end;
        HistoryPage<T> page = history.pageFrom(from);
        if (page == null) {
            return;
        }
        int first = page.indexOf(from);
        restFrom = page.next == null ? end : Math.min(end, page.next.first());
        last = page.indexOf(restFrom) - first;
        fold.clear(fold.spare);
        for (int slot = last; slot >= next; slot--) {
            int index = first + slot - next;
            page.addTo(fold.spare, index, fold);
            putCopy(slot, fold.spare, fold);
            setMark(slot, page.positions[index]);
        }
    }
}
