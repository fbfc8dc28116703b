package io.mullion.cli.kafka;

import io.mullion.cli.source.Watermarks;
import org.apache.kafka.common.TopicPartition;

/** How far one partition has been read, and what that says about time. */
final class Partition {
    final TopicPartition id;
    final Watermarks watermarks;

    /** The offset at which this run began. */
    final long start;

    /** The offset at which reading stops, or {@code Long.MAX_VALUE}. */
    final long end;

    /** The first offset that has not been handed on. */
    long offset;

    /** Its watermark when the current survey began. */
    long surveyed;

    /** Whether it has given a row since then. */
    boolean active;

    /** For how long surveys have found it with nothing to give. */
    long silentMillis;

    Partition(TopicPartition id, Watermarks watermarks, long start, long end) {
        this.id = id;
        this.watermarks = watermarks;
        this.start = start;
        this.end = end;
        this.offset = start;
    }

    boolean isOpen() {
        return offset < end;
    }
}
