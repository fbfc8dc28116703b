/** Sources and sinks for a job. Start at {@link io.mullion.connect.Connect}. */
module io.mullion.connect {
    requires transitive io.mullion.core;
    requires transitive io.mullion.checkpoint;
    requires static com.github.luben.zstd_jni;
    requires static org.jspecify;

    exports io.mullion.connect;
    exports io.mullion.connect.file;
}
