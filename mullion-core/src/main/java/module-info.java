/** The Mullion window engine. Start at {@link io.mullion.Pipeline}. */
@SuppressWarnings("module") // The modules that it names are built after it.
module io.mullion.core {
    requires static org.jspecify;
    requires jdk.unsupported;

    exports io.mullion;
    exports io.mullion.aggregates;
    exports io.mullion.assigners;
    exports io.mullion.codec;
    exports io.mullion.evictors;
    exports io.mullion.functions;
    exports io.mullion.process;
    exports io.mullion.state;
    exports io.mullion.time;
    exports io.mullion.triggers;
    exports io.mullion.windows;
    exports io.mullion.internal.aggregate to
            io.mullion.flink,
            io.mullion.sketches;
    exports io.mullion.internal.checkpoint to
            io.mullion.checkpoint,
            io.mullion.flink,
            io.mullion.rocksdb,
            io.mullion.testkit;
    exports io.mullion.internal.codec to
            io.mullion.checkpoint,
            io.mullion.flink,
            io.mullion.rocksdb,
            io.mullion.testkit;
    exports io.mullion.internal.collections to
            io.mullion.flink,
            io.mullion.rocksdb,
            io.mullion.testkit;
    exports io.mullion.internal.general to
            io.mullion.testkit;
    exports io.mullion.internal.heap to
            io.mullion.testkit;
    exports io.mullion.internal.plan to
            io.mullion.flink;
    exports io.mullion.internal.seam to
            io.mullion.checkpoint,
            io.mullion.flink,
            io.mullion.rocksdb,
            io.mullion.testkit;
    exports io.mullion.internal.user to
            io.mullion.flink;
    exports io.mullion.internal.util to
            io.mullion.checkpoint,
            io.mullion.connect,
            io.mullion.flink,
            io.mullion.rocksdb;

    uses io.mullion.internal.checkpoint.HostFormat;
}
