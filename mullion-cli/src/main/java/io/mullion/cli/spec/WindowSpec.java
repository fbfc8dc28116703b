package io.mullion.cli.spec;

import java.time.Duration;

/** The value of {@code --window}. */
public sealed interface WindowSpec {
    /** Windows on a grid: tumbling ones if {@code slide} equals {@code size}. */
    record Fixed(Duration size, Duration slide) implements WindowSpec {}

    record Session(Duration gap) implements WindowSpec {}

    record Count(long size) implements WindowSpec {}

    record SlidingCount(long size, long slide) implements WindowSpec {}

    record Global() implements WindowSpec {}

    /** Whether windows have a start and an end in time. */
    default boolean isTimed() {
        return this instanceof Fixed || this instanceof Session;
    }

    default boolean isCounted() {
        return this instanceof Count || this instanceof SlidingCount;
    }
}
