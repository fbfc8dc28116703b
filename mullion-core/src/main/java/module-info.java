/** The Mullion window engine. Start at {@link io.mullion.Pipeline}. */
module io.mullion.core {
    requires static org.jspecify;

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
}
