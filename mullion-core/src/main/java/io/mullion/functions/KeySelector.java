package io.mullion.functions;

import java.io.Serializable;

/**
 * Gives the key of an element. A key is never null, never changes, and has {@code equals} and {@code hashCode}.
 *
 * @param <IN> the type of the elements
 * @param <KEY> the type of the key
 */
@FunctionalInterface
public interface KeySelector<IN, KEY> extends Serializable {
    /** Returns the element's key. */
    KEY getKey(IN value) throws Exception;
}
