package io.mullion.internal.trailing;

import io.mullion.internal.collections.Entries;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one key that wait for the watermark, as a binary heap. They leave in order of time, and equal times in order of arrival.
 *
 * <p>Cost: O(log n) to add or to take one, in any order of arrival.
 */
final class PendingElements<T> {
    /** For each element, its timestamp and then its number in the order of arrival. */
    private long[] keys = new long[4];

    private @Nullable Object[] elements = new Object[2];
    private int size;
    private long arrivals;

    int size() {
        return size;
    }

    long firstTime() {
        return keys[0];
    }

    /** Tells whether the element is now the first. */
    boolean add(T element, long timestamp) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, 2 * size);
            keys = Arrays.copyOf(keys, 4 * size);
        }
        int at = size++;
        for (; at > 0 && timestamp < keys[2 * ((at - 1) / 2)]; at = (at - 1) / 2) {
            move((at - 1) / 2, at);
        }
        keys[2 * at] = timestamp;
        keys[2 * at + 1] = arrivals++;
        elements[at] = element;
        return at == 0;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Those in use are elements.
    T takeFirst() {
        T first = (T) elements[0];
        int last = --size;
        int at = 0;
        for (int child = 1; child < last; child = 2 * at + 1) {
            if (child + 1 < last && precedes(child + 1, child)) {
                child++;
            }
            if (precedes(last, child)) {
                break;
            }
            move(child, at);
            at = child;
        }
        move(last, at);
        elements[last] = null;
        if (size == 0 && elements.length > HistoryPage.CAPACITY) {
            // The room that a burst has needed is not kept.
            keys = new long[4];
            elements = new Object[2];
        }
        return first;
    }

    private boolean precedes(int a, int b) {
        return keys[2 * a] != keys[2 * b] ? keys[2 * a] < keys[2 * b] : keys[2 * a + 1] < keys[2 * b + 1];
    }

    private void move(int from, int to) {
        keys[2 * to] = keys[2 * from];
        keys[2 * to + 1] = keys[2 * from + 1];
        elements[to] = elements[from];
    }

    /** Returns them in the order in which they will leave, each with its timestamp as its tag. */
    Entries<T> inOrder() {
        var copy = new PendingElements<T>();
        copy.keys = keys.clone();
        copy.elements = elements.clone();
        copy.size = size;
        var sorted = new Entries<T>(size);
        while (copy.size > 0) {
            long timestamp = copy.firstTime();
            sorted.append(copy.takeFirst(), timestamp);
        }
        return sorted;
    }
}
