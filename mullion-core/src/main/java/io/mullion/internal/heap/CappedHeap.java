package io.mullion.internal.heap;

import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.seam.KeySize;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens the heap hosts of one job, and holds what they keep together against its caps. A job without caps uses none of
 * this, and so pays nothing for it.
 */
public final class CappedHeap implements HostFactory {
    private final Caps caps;
    private final List<HeapHost<?, ?>> hosts = new ArrayList<>();
    private final CountedLog.Total buffered = new CountedLog.Total();

    /** Prepares for one job. */
    public CappedHeap(Caps caps) {
        this.caps = caps;
    }

    @Override
    public <T> JobHost<T> open(HostSpec<T> spec) {
        HeapHost<T, ?> host = caps.bufferedElements() == Caps.NONE.bufferedElements()
                ? HeapHost.open(spec, HeapLog::new)
                : HeapHost.openCounting(spec, buffered);
        hosts.add(host);
        return new CappedHost<>(host, this);
    }

    /** Says which cap has been passed, by whom, and what to do, without a full stop. Returns null if none has. */
    @Nullable
    String excess() {
        if (buffered.entries > caps.bufferedElements()) {
            return explain(caps.bufferedElements() + " buffered elements", "withMaxBufferedElements");
        }
        long keys = 0;
        for (int i = 0; i < hosts.size(); i++) {
            keys += hosts.get(i).liveKeys();
        }
        return keys > caps.liveKeys() ? explain(caps.liveKeys() + " live keys", "withMaxLiveKeys") : null;
    }

    private String explain(String cap, String option) {
        KeySize[] largest = {new KeySize("", -1, 0)};
        for (HeapHost<?, ?> host : hosts) {
            host.forEachKey(key -> {
                KeySize size = key.size(null);
                largest[0] = size.exceeds(largest[0]) ? size : largest[0];
            });
        }
        return "The state has passed its cap of " + cap + ". The largest key so far is " + largest[0].key() + ", with "
                + largest[0].describe() + ". Keep the state on disk with RocksDbBackend from mullion-rocksdb, see that"
                + " the watermark moves so that windows close, or raise JobOptions." + option;
    }
}
