package io.mullion.assigners;

import java.io.Serializable;

/**
 * Gives each element its own session gap.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface SessionWindowTimeGapExtractor<T> extends Serializable {
    /** Returns the gap in milliseconds, which is at least 1. */
    long extract(T element) throws Exception;
}
