package io.mullion.kafka;

import org.jspecify.annotations.Nullable;

/** How a {@link KafkaSource} reads. Its methods describe each. */
record ReadOptions(
        boolean fromLatest,
        boolean untilEnd,
        boolean byPartition,
        @Nullable String group) {
    static final ReadOptions DEFAULT = new ReadOptions(false, false, false, null);
}
