/** Distinct counts and quantiles. Start at {@link io.mullion.sketches.Sketches}. */
@SuppressWarnings("requires-automatic") // DDSketch has no module descriptor.
module io.mullion.sketches {
    requires transitive io.mullion.core;
    requires com.dynatrace.hash4j;
    requires sketches.java;
    requires static org.jspecify;

    exports io.mullion.sketches;
}
