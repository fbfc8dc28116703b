package io.mullion.assigners;

/**
 * Time windows that are the same for all keys, numbered in order. As the number rises, starts never fall and ends
 * always rise. So the windows of a time are a range of numbers, which is empty for a time between windows. A number that
 * is not needed starts and ends at the end of the window before it, where no other window spans that time.
 */
public interface WindowGrid {
    /** Returns the start of a window, or the limit of {@code long} that it lies beyond. */
    long start(long number);

    /** Returns the end of a window, or the limit of {@code long} that it lies beyond. */
    long end(long number);

    /**
     * Returns the number of the first window that ends after this time.
     *
     * @throws IllegalArgumentException if a window of this time reaches beyond the limits of {@code long}
     */
    long first(long time);

    /** Returns the number of the last window that starts at this time or before. */
    long last(long time);
}
