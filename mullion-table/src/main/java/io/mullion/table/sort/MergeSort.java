package io.mullion.table.sort;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A stable sort. The JDK's is as fast once compiled, but its many branches get it compiled again and again, which took
 * a twentieth of the processor time of the benchmarks' file job.
 */
final class MergeSort {
    private MergeSort() {}

    /** O(n log n), and O(n) comparisons for items that are in order. */
    @SuppressWarnings("unchecked") // The arrays hold only the list's items.
    static <T> List<T> sorted(List<T> items, Comparator<? super T> order) {
        T[] from = (T[]) items.toArray();
        T[] to = from.clone();
        sort(from, to, 0, to.length, order);
        return Arrays.asList(to);
    }

    /** Both arrays have the range's items at first, and the second has them in order at last. */
    private static <T> void sort(T[] from, T[] to, int start, int end, Comparator<? super T> order) {
        if (end - start > 1) {
            int middle = (start + end) >>> 1;
            sort(to, from, start, middle, order);
            sort(to, from, middle, end, order);
            merge(from, to, start, middle, end, order);
        }
    }

    private static <T> void merge(T[] from, T[] to, int start, int middle, int end, Comparator<? super T> order) {
        int left = start;
        int right = middle;
        int at = start;
        boolean inOrder = order.compare(from[middle - 1], from[middle]) <= 0;
        while (!inOrder && left < middle && right < end) {
            to[at++] = order.compare(from[left], from[right]) <= 0 ? from[left++] : from[right++];
        }
        System.arraycopy(from, left, to, at, middle - left);
        System.arraycopy(from, right, to, at + middle - left, end - right);
    }
}
