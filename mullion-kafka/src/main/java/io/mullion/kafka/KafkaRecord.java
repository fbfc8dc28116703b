package io.mullion.kafka;

import java.util.Arrays;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record as it is in its topic. It is also the {@linkplain io.mullion.BadElement#element element} that is set aside when
 * a record cannot be decoded. The arrays are not copied.
 *
 * @param timestamp negative if the record has none
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // Copies would cost each record, and equals looks into the arrays.
public record KafkaRecord(
        String topic, int partition, long offset, long timestamp, byte @Nullable [] key, byte @Nullable [] value) {
    static KafkaRecord of(ConsumerRecord<byte[], byte[]> record) {
        return new KafkaRecord(
                record.topic(), record.partition(), record.offset(), record.timestamp(), record.key(), record.value());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KafkaRecord that
                && topic.equals(that.topic)
                && partition == that.partition
                && offset == that.offset
                && timestamp == that.timestamp
                && Arrays.equals(key, that.key)
                && Arrays.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return Objects.hash(topic, partition, offset);
    }

    /** Says where the record is, and nothing of what it holds. */
    @Override
    public String toString() {
        return "topic " + topic + ", partition " + partition + ", offset " + offset;
    }
}
