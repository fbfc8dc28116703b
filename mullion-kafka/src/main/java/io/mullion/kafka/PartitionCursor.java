package io.mullion.kafka;

import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How far one partition has been read. The keys of its position are a format, which docs/internals/checkpoint-format.md lists. */
final class PartitionCursor {
    static final long ENDLESS = Long.MAX_VALUE;
    private static final String EPOCH = "/epoch";
    private static final String END = "/end";

    final TopicPartition id;

    /** The first offset that has not been handed on. */
    long offset;

    /** The leader epoch of the record before that. With it, the brokers can tell whether the log still has that record. */
    Optional<Integer> epoch = Optional.empty();

    /** The offset at which all reading stops. */
    long end = ENDLESS;

    /** The offset at which a run that reads once stops. It is not stored. */
    long endOfRun = ENDLESS;

    /** Whether an open transaction lies beyond {@link #endOfRun}. */
    boolean hasMoreToCome;

    /** Whether it has given an element since the source was last caught up. */
    boolean active;

    PartitionCursor(TopicPartition id) {
        this.id = id;
    }

    long limit() {
        return Math.min(end, endOfRun);
    }

    boolean isOpen() {
        return offset < limit();
    }

    String name() {
        return id.topic() + "-" + id.partition();
    }

    private String key() {
        return id.topic() + "/" + id.partition();
    }

    void moveTo(long next, Optional<Integer> epochBefore) {
        offset = next;
        epoch = epochBefore;
    }

    /** Returns this partition's offset in a position, if it has one. */
    @Nullable
    OffsetAndMetadata offsetIn(Map<String, String> position) {
        String stored = position.get(key());
        return stored == null
                ? null
                : new OffsetAndMetadata(
                        Long.parseLong(stored),
                        Optional.ofNullable(position.get(key() + EPOCH)).map(Integer::valueOf),
                        "");
    }

    long endIn(Map<String, String> position) {
        String stored = position.get(key() + END);
        return stored == null ? ENDLESS : Long.parseLong(stored);
    }

    void save(Map<String, String> position) {
        position.put(key(), Long.toString(offset));
        epoch.ifPresent(number -> position.put(key() + EPOCH, number.toString()));
        if (end != ENDLESS) {
            position.put(key() + END, Long.toString(end));
        }
    }
}
