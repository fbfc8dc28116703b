package io.mullion;

import java.util.Objects;

/**
 * Where one source of a {@link LiveJob} resumes once an element has been processed. Give each source one thread, or
 * otherwise push its elements in order: the value that comes last is the one kept.
 *
 * @param source names the source, such as a file or a partition. It is the key in {@link LiveJob#position}
 * @param value such as the offset after the element
 */
public record Position(String source, String value) {
    /** Creates a position. */
    public Position {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(value, "value");
    }
}
