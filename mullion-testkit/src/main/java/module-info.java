/** Tests of windows and their functions. Start at {@link io.mullion.testkit.Timeline}. */
module io.mullion.testkit {
    requires transitive io.mullion.core;
    requires io.mullion.checkpoint;
    requires static org.jspecify;

    exports io.mullion.testkit;
}
