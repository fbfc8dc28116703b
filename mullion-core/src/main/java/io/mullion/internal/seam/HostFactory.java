package io.mullion.internal.seam;

import io.mullion.codec.StoredType;
import io.mullion.state.StateBackend;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a {@link StateBackend} really is. */
public interface HostFactory extends StateBackend {
    /**
     * Opens a host for one window definition.
     *
     * @param elementType what is known of the elements that go to logs
     * @param algorithm creates the definition's algorithm, given the host's source of new logs
     */
    <T> Host<T> open(StoredType<T> elementType, Function<Supplier<Log<T>>, Algorithm<T, ?>> algorithm);
}
