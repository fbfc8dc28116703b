package io.mullion.conformance;

import io.mullion.JobOptions;
import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The ways in which the jobs of one scenario use RocksDB. */
enum OnDisk implements HostChoice {
    ONE_KEY,
    /** Cached and stored keys are then due together. */
    A_FEW_KEYS,
    ALTERNATING_FROM_THE_HEAP,
    ALTERNATING_FROM_THE_DISK;

    private static final long FEW_KEYS_BYTES = 2_000;

    @Override
    public JobOptions options(int restores, Supplier<Path> folder) {
        JobOptions heap = JobOptions.defaults();
        JobOptions oneKey = Platform.ROCKSDB.options(restores, folder);
        JobOptions fewKeys = heap.withStateBackend(RocksDbBackend.at(folder.get(), FEW_KEYS_BYTES));
        return switch (this) {
            case ONE_KEY -> oneKey;
            case A_FEW_KEYS -> fewKeys;
            case ALTERNATING_FROM_THE_HEAP -> restores % 2 == 0 ? heap : oneKey;
            case ALTERNATING_FROM_THE_DISK -> restores % 2 == 0 ? fewKeys : heap;
        };
    }

    /** Gives each way other scenarios. */
    long own(long seed) {
        return seed * values().length + List.of(values()).indexOf(this);
    }
}
