package io.mullion.state;

import org.jspecify.annotations.Nullable;

/**
 * State that values are added to.
 *
 * @param <IN> the type of what is added
 * @param <OUT> the type of what is read
 */
public interface AppendingState<IN, OUT> extends State {
    /** Returns what has been added so far, or null if nothing has. */
    @Nullable
    OUT get() throws Exception;

    /** Adds a value, which is not null. */
    void add(IN value) throws Exception;
}
