package io.mullion.bench;

import java.nio.file.Path;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.state.rocksdb.RocksDBOptions;

/** Flink's RocksDB back end at its fastest. Its timers stay on the heap, unless they would outgrow it. */
final class FlinkRocksDb {
    private FlinkRocksDb() {}

    static StateBackend at(Path folder, Workload workload) {
        return new EmbeddedRocksDBStateBackend()
                .configure(settings(folder, workload), FlinkRocksDb.class.getClassLoader());
    }

    /** For more keys than the heap has timers for. */
    static StateBackend withTimersOnDisk(Path folder) {
        Configuration settings = settings(folder, Workload.TUMBLE_WIDE)
                .set(RocksDBOptions.TIMER_SERVICE_FACTORY, EmbeddedRocksDBStateBackend.PriorityQueueStateType.ROCKSDB);
        return new EmbeddedRocksDBStateBackend().configure(settings, FlinkRocksDb.class.getClassLoader());
    }

    static Configuration settings(Path folder, Workload workload) {
        // A small buffer is quicker to search, as long as it holds all the state.
        long bufferMegabytes = workload == Workload.TUMBLE ? 4 : 64;
        return new Configuration()
                .set(RocksDBOptions.LOCAL_DIRECTORIES, folder.toString())
                .set(RocksDBOptions.TIMER_SERVICE_FACTORY, EmbeddedRocksDBStateBackend.PriorityQueueStateType.HEAP)
                .set(RocksDBOptions.USE_MANAGED_MEMORY, false)
                .set(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true)
                .set(RocksDBConfigurableOptions.BLOCK_CACHE_SIZE, MemorySize.ofMebiBytes(256))
                .set(RocksDBConfigurableOptions.WRITE_BUFFER_SIZE, MemorySize.ofMebiBytes(bufferMegabytes));
    }
}
