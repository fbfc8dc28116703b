package io.mullion.internal.heap;

import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.KeyState;
import java.util.function.Consumer;

/** Keeps all state as live objects, and so needs no codec. */
public final class HeapBackend implements HostFactory {
    /** Creates the back end. */
    public HeapBackend() {}

    /** Gives the state of each key of a host that this back end has opened. */
    public static void forEachKey(Host<?> host, Consumer<KeyState> action) {
        ((HeapHost<?, ?>) host).keys.forEach(action::accept);
    }

    @Override
    public <T> Host<T> open(HostSpec<T> spec) {
        return HeapHost.open(spec, HeapLog::new);
    }
}
