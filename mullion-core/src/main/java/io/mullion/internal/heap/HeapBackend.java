package io.mullion.internal.heap;

import io.mullion.codec.StoredType;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.Log;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps all state as live objects, and so needs no codec. */
public final class HeapBackend implements HostFactory {
    /** Creates the back end. */
    public HeapBackend() {}

    @Override
    public <T> Host<T> open(StoredType<T> elementType, Function<Supplier<Log<T>>, Algorithm<T, ?>> algorithm) {
        return new HeapHost<>(algorithm.apply(HeapLog::new));
    }
}
