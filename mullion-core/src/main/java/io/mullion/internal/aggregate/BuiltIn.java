package io.mullion.internal.aggregate;

import io.mullion.codec.StoredId;
import java.util.List;

/** One of Mullion's own aggregate or reduce functions. Several have accumulators of one class, so each says what its own mean. */
public interface BuiltIn {
    /** Names the accumulator's meaning. Two functions have one id only if each can go on from the other's accumulator. */
    StoredId storedId();

    /** Returns the aggregates whose accumulators, and the accessors whose values, the accumulator holds. */
    default List<?> parts() {
        return List.of();
    }
}
