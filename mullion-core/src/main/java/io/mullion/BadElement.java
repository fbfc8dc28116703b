package io.mullion;

import java.util.Objects;

/**
 * Something that a job has set aside, because it could not be decoded or given a timestamp or a key. See {@link
 * JobOptions#withBadElements}.
 *
 * @param element the element or, if it could not be decoded, what its source had read
 * @param cause what the decoder, the timestamp assigner or the key selector threw
 */
public record BadElement(Object element, Exception cause) {
    /** Creates one. */
    public BadElement {
        Objects.requireNonNull(element, "element");
        Objects.requireNonNull(cause, "cause");
    }
}
