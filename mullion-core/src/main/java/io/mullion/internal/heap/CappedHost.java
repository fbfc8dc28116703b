package io.mullion.internal.heap;

import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.seam.KeyView;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * A heap host that checks the caps after each element and each restored key, since nothing else adds keys or entries.
 * It takes batches apart, so that it fails at the very element that passes a cap.
 */
final class CappedHost<T> implements DurableHost<T> {
    private final HeapHost<T, ?> host;
    private final CappedHeap heap;

    CappedHost(HeapHost<T, ?> host, CappedHeap heap) {
        this.host = host;
        this.heap = heap;
    }

    @Override
    public void add(Object key, T element, long timestamp) throws Exception {
        host.add(key, element, timestamp);
        String excess = heap.excess();
        if (excess != null) {
            throw new IllegalStateException(excess + ".");
        }
    }

    @Override
    public boolean mayRefuse() {
        return true;
    }

    @Override
    public void restoreKey(DataInput in) throws IOException {
        host.restoreKey(in);
        String excess = heap.excess();
        if (excess != null) {
            throw new IOException(excess);
        }
    }

    @Override
    public void advance(TimeDomain domain, long time) throws Exception {
        host.advance(domain, time);
    }

    @Override
    public long liveKeys() {
        return host.liveKeys();
    }

    @Override
    public void forEachKey(Consumer<KeyView<T, ?>> action) {
        host.forEachKey(action);
    }

    @Override
    public void forKey(Object key, Consumer<KeyView<T, ?>> action) {
        host.forKey(key, action);
    }

    @Override
    public void save(CheckpointOutput out) throws IOException {
        host.save(out);
    }

    @Override
    public void endRestore() {
        host.endRestore();
    }

    @Override
    public void close() {
        host.close();
    }
}
