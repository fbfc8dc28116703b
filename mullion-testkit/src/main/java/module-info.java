/** Tests of windows and their functions. Start at {@link io.mullion.testkit.Timeline}. */
module io.mullion.testkit {
    requires transitive io.mullion.core;
    requires transitive io.mullion.connect;
    requires io.mullion.checkpoint;
    requires static org.jspecify;

    exports io.mullion.testkit;
}
