package io.mullion.state;

import java.util.List;

/**
 * State that is a list. Reading it gives a copy. Through a function's state store an empty list reads as empty; through a trigger's context it
 * reads as null, as in Flink.
 *
 * @param <T> the type of the values
 */
public interface ListState<T> extends MergingState<T, Iterable<T>> {
    /** Replaces the list. */
    void update(List<T> values) throws Exception;

    /** Adds to the end of the list. */
    void addAll(List<T> values) throws Exception;
}
