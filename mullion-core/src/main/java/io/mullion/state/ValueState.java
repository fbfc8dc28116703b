package io.mullion.state;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * State that is one value. After changing a value in place, store it again with {@link #update}.
 *
 * @param <T> the type of the value
 */
public interface ValueState<T> extends State {
    /** Returns the value, or null if there is none. */
    @Nullable
    T value() throws IOException;

    /** Sets the value. Null clears it. */
    void update(@Nullable T value) throws IOException;
}
