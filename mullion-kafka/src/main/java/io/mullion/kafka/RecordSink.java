package io.mullion.kafka;

import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** One way to get serialized results into a topic. Its methods are those of a sink, with no checked exception. */
interface RecordSink {
    void write(ProducerRecord<byte[], byte[]> record);

    default void flush() {}

    default Map<String, String> prepare() {
        return Map.of();
    }

    default void commit(Map<String, String> position) {}

    default void finish() {}

    void close();
}
