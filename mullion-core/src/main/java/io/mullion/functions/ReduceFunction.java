package io.mullion.functions;

import java.io.Serializable;

/**
 * Combines two elements into one of the same type.
 *
 * <p>Overlapping windows share their elements. So either leave both arguments unchanged, or give the stream a codec
 * ({@code withCodec}): each window then starts from a copy, and the first argument is yours to change.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface ReduceFunction<T> extends Serializable {
    /** Combines the value so far with the next element. */
    T reduce(T value1, T value2) throws Exception;
}
