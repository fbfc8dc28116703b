package io.mullion.windows;

import java.util.List;

/**
 * What trailing windows give for one element.
 *
 * @param element the element. The windows of later elements still hold it, so do not change it
 * @param timestamp its timestamp, which the result also has downstream
 * @param values one for each length, in the order in which those were given. One is null where the function gave null, as
 *     {@code max} does for an empty window. There are none if the element was late. Elements with equal times may
 *     share the same objects
 * @param <T> the type of the element
 * @param <R> the type of the values
 */
public record TrailingResult<T, R>(T element, long timestamp, List<R> values) {
    /** Tells whether the element came too late for an immediate answer. Windows that wait give a late element no result. */
    public boolean isLate() {
        return values.isEmpty();
    }

    /** Returns the value of the first length, or of the only one. */
    public R value() {
        return value(0);
    }

    /**
     * Returns the value of the length with this index, counted from 0 in the order in which the lengths were given.
     *
     * @throws IllegalStateException if the element was late
     */
    public R value(int index) {
        if (isLate()) {
            throw new IllegalStateException("The element at " + timestamp
                    + " came too late to be answered. Ask isLate() first, or give the windows a longer bound.");
        }
        return values.get(index);
    }
}
