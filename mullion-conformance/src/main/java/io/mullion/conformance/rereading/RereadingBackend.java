package io.mullion.conformance.rereading;

import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;

/** Runs a job on rereading hosts. For tests only: it is slow, and falls back on Java serialization. */
public final class RereadingBackend implements HostFactory {
    @Override
    public <T> JobHost<T> open(HostSpec<T> spec) {
        LogStore<T> logs = new LogStore<>(spec.elementType());
        return new RereadingHost<>(spec.algorithm().apply(logs::create), logs);
    }
}
