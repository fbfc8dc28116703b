package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.checkpoint.HostFormat;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.KeyState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a checkpoint of state on disk for another kind of host, through a copy in the temporary folder. */
public final class RocksFormat implements HostFormat {
    static final String NAME = "rocksdb";

    /** For the service loader. */
    public RocksFormat() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public <T> void transfer(CheckpointInput in, HostSpec<T> spec, DurableHost<T> target) throws IOException {
        Path scratch = Files.createTempDirectory("mullion-rocksdb");
        try {
            NativeLibrary.load(scratch.resolve("library"));
            try (Database database = new Database(scratch, 1)) {
                transfer(in, StoredKeys.of(spec, database, 0), target);
            }
        } finally {
            Folders.deleteIfPossible(scratch);
        }
    }

    private static <T, S extends KeyState> void transfer(
            CheckpointInput in, StoredKeys<T, S> store, DurableHost<T> target) throws IOException {
        store.load(in);
        ByteSink record = new ByteSink();
        store.forEach(entry -> {
            store.records.write(entry, record.restart());
            target.restoreKey(record.reread());
        });
    }
}
