package io.mullion.internal.seam;

import io.mullion.internal.collections.Entries;

/**
 * A list of buffered elements that a host stores apart from its key's state, so that adding one never rewrites the
 * others. Each element has a tag: its timestamp, its number in the order of arrival, or {@link Entries#NO_TAG}.
 *
 * @param <T> the type of the elements
 */
public interface Log<T> {
    /** Adds an element at the end. */
    void append(T element, long tag);

    /** Returns the entries. The caller does not change them, and later appends may add to them. */
    Entries<T> read();

    /** Replaces the entries with these, which the caller gives up. */
    void replace(Entries<T> entries);

    /** Appends the entries of another log of the same key, and drops that log. */
    void join(Log<T> later);

    /** Frees the log. It is not used again. */
    void drop();
}
