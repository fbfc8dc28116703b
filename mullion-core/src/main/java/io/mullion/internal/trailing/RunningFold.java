package io.mullion.internal.trailing;

import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.FoldContents;

/**
 * The fold of a range that moves forward over an {@link ElementHistory}, for a combinable function. It is two stacks, of which the
 * older holds only the next page's worth of elements to leave, so that large accumulators stay few.
 *
 * <p>Invariant: {@code suffixes[i]} is the fold of the leaving elements from the one at {@code positions[i]} on, and
 * {@link #rest} is that of all positions from {@link #restFrom} through {@link #to}. No position is in both.
 *
 * <p>Cost: amortised O(1) for each element that enters and leaves. The two are rebuilt when the last leaving one has gone.
 */
final class RunningFold<T> {
    private final long[] positions = new long[HistoryPage.CAPACITY];
    private final Cell[] suffixes = new Cell[HistoryPage.CAPACITY];
    private final Cell rest = new Cell();
    private int next;
    private int count;
    private boolean restHasElements;
    private boolean isValid;
    private long restFrom;
    private long to = Long.MIN_VALUE;

    /** Tells whether a range of its length that ends here is not behind its own. */
    boolean canReach(long end) {
        return end >= to;
    }

    /** Hears of an element that the history has just taken. */
    void added(long position, long timestamp, T element, FoldContents<T> fold) throws Exception {
        if (!isValid || position > to) {
            return;
        }
        if (position >= restFrom) {
            fold.add(rest, element, timestamp);
            restHasElements = true;
        } else {
            isValid = false;
        }
    }

    /** Moves to a range, adds its elements to a cell, and tells whether there were any. */
    boolean addTo(Cell into, long from, long end, ElementHistory<T> history, TrailingFold<T> fold) throws Exception {
        if (!isValid || from > restFrom) {
            rebuild(from, end, history, fold);
        } else if (end > to) {
            restHasElements |= history.addRange(to + 1, end, rest, fold);
        }
        to = end;
        while (next < count && positions[next] < from) {
            next++;
        }
        if (next < count) {
            fold.contents.merge(into, suffixes[next]);
        }
        if (restHasElements) {
            fold.contents.merge(into, rest);
        }
        return next < count || restHasElements;
    }

    private void rebuild(long from, long end, ElementHistory<T> history, TrailingFold<T> fold) throws Exception {
        isValid = false;
        next = 0;
        count = 0;
        restFrom = end;
        HistoryPage<T> page = history.pageFrom(from);
        if (page != null) {
            foldLeaving(page, page.indexOf(from), end, fold.contents);
        }
        fold.contents.open(rest);
        restHasElements = history.addRange(restFrom, end, rest, fold);
        isValid = true;
    }

    /** Takes the elements of the first page that lie before the end, and before any position that the next page shares. */
    private void foldLeaving(HistoryPage<T> page, int first, long end, FoldContents<T> fold) throws Exception {
        restFrom = page.next == null ? end : Math.min(end, page.next.first());
        count = page.indexOf(restFrom) - first;
        for (int i = count - 1; i >= 0; i--) {
            if (suffixes[i] == null) {
                suffixes[i] = new Cell();
            }
            fold.open(suffixes[i]);
            if (i + 1 < count) {
                fold.merge(suffixes[i], suffixes[i + 1]);
            }
            fold.add(suffixes[i], page.element(first + i), page.timestamps[first + i]);
            positions[i] = page.positions[first + i];
        }
    }
}
