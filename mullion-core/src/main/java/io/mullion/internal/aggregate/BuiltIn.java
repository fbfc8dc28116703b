package io.mullion.internal.aggregate;

import java.util.List;

/** One of Mullion's own aggregates. Several have accumulators of one class, so each says what its own mean. */
public interface BuiltIn {
    /** Names the accumulator's meaning. Checkpoints store this. */
    String kind();

    /** Returns the aggregates whose accumulators, and the accessors whose values, the accumulator holds. */
    default List<?> parts() {
        return List.of();
    }
}
