package io.mullion.cli.kafka;

import org.apache.kafka.common.TopicPartition;

/** How far one partition has been read, and what that says about time. */
final class Partition {
    final TopicPartition id;

    /** The offset at which this run began. */
    final long start;

    /** The offset at which reading stops, or {@code Long.MAX_VALUE}. */
    final long end;

    /** The first offset that has not been handed on. */
    long offset;

    /** Whether it has given a row since the current survey began. */
    boolean active;

    Partition(TopicPartition id, long start, long end) {
        this.id = id;
        this.start = start;
        this.end = end;
        this.offset = start;
    }

    boolean isOpen() {
        return offset < end;
    }
}
