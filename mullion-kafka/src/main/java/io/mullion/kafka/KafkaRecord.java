package io.mullion.kafka;

import java.util.Arrays;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record as it is in its topic, with its key and value as bytes. It is also the {@linkplain
 * io.mullion.BadElement#element bad element} of a record that cannot be decoded. The arrays are not copied.
 */
// It is no Java record, so that it can gain fields. A job may buffer it, so checkpoints hold the names of its fields.
public final class KafkaRecord {
    private final String topic;
    private final int partition;
    private final long offset;
    private final long timestamp;
    private final byte @Nullable [] key;
    private final byte @Nullable [] value;

    /** Creates a record, as a test of a decoding function may need to. */
    public KafkaRecord(
            String topic, int partition, long offset, long timestamp, byte @Nullable [] key, byte @Nullable [] value) {
        this.topic = Objects.requireNonNull(topic, "topic");
        this.partition = partition;
        this.offset = offset;
        this.timestamp = timestamp;
        this.key = key;
        this.value = value;
    }

    static KafkaRecord of(ConsumerRecord<byte[], byte[]> record) {
        return new KafkaRecord(
                record.topic(), record.partition(), record.offset(), record.timestamp(), record.key(), record.value());
    }

    /** Returns the name of its topic. */
    public String topic() {
        return topic;
    }

    /** Returns the number of its partition. */
    public int partition() {
        return partition;
    }

    /** Returns its offset in that partition. */
    public long offset() {
        return offset;
    }

    /** Returns its timestamp, or a negative number if it has none. */
    public long timestamp() {
        return timestamp;
    }

    /** Returns its key, or null if it has none. */
    public byte @Nullable [] key() {
        return key;
    }

    /** Returns its value, or null if it is a tombstone. */
    public byte @Nullable [] value() {
        return value;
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
