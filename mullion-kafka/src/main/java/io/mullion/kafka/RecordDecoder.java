package io.mullion.kafka;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes an element of a record. */
interface RecordDecoder<T> {
    /** Returns null for a record that is to be skipped. */
    @Nullable
    T decode(ConsumerRecord<byte[], byte[]> record);
}
