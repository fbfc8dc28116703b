package io.mullion.rocksdb.internal;

import io.mullion.checkpoint.internal.codec.KryoCodecs;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens the hosts of one state folder. Those of one job share its lock, which the last to close gives up. */
public final class RocksHosts implements HostFactory {
    /** The filter of stored keys takes at most a quarter of the cache. */
    private static final int FILTER_SHARE = 4;

    private final Path folder;
    private final long cacheBytes;

    private @Nullable StateFolder locked;

    /** The codecs of the job that has the lock. No two jobs have the same. */
    private @Nullable Codecs owner;

    private int hosts;

    /** Creates the back end, and touches nothing yet. */
    public RocksHosts(Path folder, long cacheBytes) {
        this.folder = folder;
        this.cacheBytes = cacheBytes;
    }

    @Override
    public Codecs newCodecs() {
        return new KryoCodecs();
    }

    @Override
    public synchronized <T> JobHost<T> open(HostSpec<T> spec) {
        if (locked == null || !Objects.equals(owner, spec.codecs())) {
            locked = StateFolder.lock(folder);
            owner = spec.codecs();
        }
        hosts++;
        try {
            return open(spec, new Database(locked.placeOf(spec.index()), spec.windows()));
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    private <T> JobHost<T> open(HostSpec<T> spec, Database database) {
        try {
            long budget = cacheBytes / spec.windows();
            return new RocksHost<>(StoredKeys.of(spec, database, budget / FILTER_SHARE), budget, this::release);
        } catch (RuntimeException | Error e) {
            database.close();
            throw e;
        }
    }

    private synchronized void release() {
        if (--hosts == 0) {
            StateFolder last = Objects.requireNonNull(locked);
            locked = null;
            owner = null;
            last.close();
        }
    }
}
