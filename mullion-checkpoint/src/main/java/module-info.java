/** Checkpoints in a folder. Start at {@link io.mullion.checkpoint.CheckpointFolder}. */
// The modules that it exports to are built after it. Kryo and Objenesis have fixed module names, but no descriptors.
@SuppressWarnings({"module", "requires-automatic"})
module io.mullion.checkpoint {
    requires transitive io.mullion.core;
    requires com.esotericsoftware.kryo;
    requires org.objenesis;
    // Objenesis needs it, and cannot say so.
    requires jdk.unsupported;
    requires static org.jspecify;

    exports io.mullion.checkpoint;
    exports io.mullion.checkpoint.internal.codec to
            io.mullion.rocksdb,
            io.mullion.testkit;
    exports io.mullion.checkpoint.internal.folder to
            io.mullion.connect,
            io.mullion.kafka,
            io.mullion.rocksdb;
}
