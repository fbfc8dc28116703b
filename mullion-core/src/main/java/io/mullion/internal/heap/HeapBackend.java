package io.mullion.internal.heap;

import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;

/** Keeps all state as live objects, and so needs no codec. */
public final class HeapBackend implements HostFactory {
    /** Creates the back end. */
    public HeapBackend() {}

    @Override
    public <T> JobHost<T> open(HostSpec<T> spec) {
        return HeapHost.open(spec, HeapLog::new);
    }
}
