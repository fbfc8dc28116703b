package io.mullion.internal.user;

import org.jspecify.annotations.Nullable;

/**
 * Takes what a window's contents yield at a firing.
 *
 * @param <X> the type of the elements, or of the aggregate's result
 */
public interface FiringSink<X> {
    /** Takes the result of a reduce or an aggregate. */
    void value(@Nullable X value) throws Exception;

    /** Takes the elements of a buffer. */
    void elements(Iterable<X> elements) throws Exception;
}
