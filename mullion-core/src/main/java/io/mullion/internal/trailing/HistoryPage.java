package io.mullion.internal.trailing;

import io.mullion.internal.collections.Cell;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A few consecutive elements of an {@link ElementHistory}, and a node of its tree. Those in use lie from {@link #start} to {@link #end}. */
final class HistoryPage<T> {
    /** It is above the depth of the tree, so that one walk through that for each page's worth of elements is O(1) for each. */
    static final int CAPACITY = 32;

    final int priority;

    long[] positions;
    /** The same array, unless positions count elements. */
    long[] timestamps;

    @Nullable
    Object[] elements;

    /**
     * For each element, the packed accumulator of it alone. An old element is seldom in the processor's cache, and these spare the visit.
     * Null unless all are there.
     */
    long @Nullable [] packed;

    int start;
    int end;

    @Nullable
    HistoryPage<T> previous;

    @Nullable
    HistoryPage<T> next;

    @Nullable
    HistoryPage<T> parent;

    @Nullable
    HistoryPage<T> left;

    @Nullable
    HistoryPage<T> right;

    /** The fold of this page, or null until it is needed. */
    @Nullable
    Cell own;
    /** The same for this page and all below it. It is null wherever one below is. */
    @Nullable
    Cell subtree;

    HistoryPage(int capacity, boolean counted, int priority) {
        this.positions = new long[capacity];
        this.timestamps = counted ? new long[capacity] : positions;
        this.elements = new Object[capacity];
        this.priority = priority;
    }

    long first() {
        return positions[start];
    }

    long last() {
        return positions[end - 1];
    }

    boolean isFull() {
        return end - start == CAPACITY;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Those in use are elements.
    T element(int index) {
        return (T) elements[index];
    }

    /** Adds an element to a cell. */
    void addTo(Cell cell, int index, TrailingFold<T> fold) throws Exception {
        if (packed == null) {
            fold.contents.add(cell, element(index), timestamps[index]);
        } else {
            fold.mergePacked(cell, packed, index * fold.packedLength);
        }
    }

    /** Packs the element that has just been put at the end. A key's first page is not worth that. */
    void packLast(TrailingFold<T> fold) throws Exception {
        if (end == 1 && previous != null && fold.packedLength > 0) {
            packed = new long[CAPACITY * fold.packedLength];
        }
        if (packed != null
                && !fold.packAlone(element(end - 1), timestamps[end - 1], packed, (end - 1) * fold.packedLength)) {
            packed = null;
        }
    }

    /** Returns the index of the first element at or after a position, or {@link #end}. */
    int indexOf(long position) {
        int low = start;
        int high = end;
        // Most searches are for the newest element.
        if (high - low > 1 && positions[high - 2] < position) {
            low = high - 1;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (positions[middle] < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Puts an element after all that are at its position or before. The page is not full. */
    void insert(long position, long timestamp, T element) {
        if (end == elements.length) {
            makeRoom();
        }
        int at = end == start || last() <= position ? end : indexOf(position + 1);
        if (at < end) {
            copy(at, this, at + 1, end - at);
            packed = null;
        }
        positions[at] = position;
        timestamps[at] = timestamp;
        elements[at] = element;
        end++;
        changed();
    }

    private void makeRoom() {
        int size = end - start;
        packed = null;
        if (start > 0) {
            copy(start, this, 0, size);
            Arrays.fill(elements, size, end, null);
            start = 0;
            end = size;
            return;
        }
        int capacity = Math.min(CAPACITY, 2 * size);
        boolean counted = timestamps != positions;
        positions = Arrays.copyOf(positions, capacity);
        timestamps = counted ? Arrays.copyOf(timestamps, capacity) : positions;
        elements = Arrays.copyOf(elements, capacity);
    }

    /** Moves the later half to an empty page. */
    void splitInto(HistoryPage<T> later) {
        int middle = (start + end) >>> 1;
        copy(middle, later, 0, end - middle);
        later.end = end - middle;
        Arrays.fill(elements, middle, end, null);
        end = middle;
        packed = null;
        changed();
    }

    private void copy(int from, HistoryPage<T> target, int to, int count) {
        System.arraycopy(positions, from, target.positions, to, count);
        System.arraycopy(elements, from, target.elements, to, count);
        if (timestamps != positions) {
            System.arraycopy(timestamps, from, target.timestamps, to, count);
        }
    }

    /** Forgets its fold, and those above it. */
    void changed() {
        own = null;
        forgetSubtrees();
    }

    void forgetSubtrees() {
        for (HistoryPage<T> page = this; page != null && page.subtree != null; page = page.parent) {
            page.subtree = null;
        }
    }
}
