package io.mullion.functions;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Names a side output. Tags with the same id are equal. Flink's spelling, {@code new OutputTag<T>("id") {}}, works
 * with or without the braces.
 *
 * @param <T> the type of the side output's values
 */
public class OutputTag<T> implements Serializable {
    private final String id;

    /** Creates a tag with an id that is not empty. */
    public OutputTag(String id) {
        if (id.isEmpty()) {
            throw new IllegalArgumentException("An output tag's id is empty. Give it a name, such as \"late\".");
        }
        this.id = id;
    }

    /** Returns the id. */
    public final String getId() {
        return id;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof OutputTag<?> tag && id.equals(tag.id);
    }

    @Override
    public final int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "OutputTag(" + id + ")";
    }
}
