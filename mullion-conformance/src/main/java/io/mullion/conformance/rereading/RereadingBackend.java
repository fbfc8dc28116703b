package io.mullion.conformance.rereading;

import io.mullion.codec.StoredType;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.Log;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs a job on rereading hosts. For tests only: it is slow, and falls back on Java serialization. */
public final class RereadingBackend implements HostFactory {
    @Override
    public <T> Host<T> open(StoredType<T> elementType, Function<Supplier<Log<T>>, Algorithm<T, ?>> algorithm) {
        LogStore<T> logs = new LogStore<>(elementType);
        return new RereadingHost<>(algorithm.apply(logs::create), logs);
    }
}
