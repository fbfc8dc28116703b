package io.mullion.kafka;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import io.mullion.time.TimestampAssigner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes each result to a topic as one record.
 *
 * <p>In a job with a checkpoint folder, results wait in a file there until a checkpoint has counted them, and a {@code
 * read_committed} consumer sees each exactly once. That needs Write and Read on the topic, Write on the sink's
 * transactional id, and Read on the group of the same name. In a job without one, results are sent as they fire.
 *
 * <p>Brokers that do not answer at the start end the run. Later the sink waits for as long as it takes, and logs why.
 *
 * @param <T> the type of the results
 */
public final class KafkaSink<T> implements Sink<T> {
    private final KafkaSettings settings;
    private final String topic;
    private final BiFunction<T, Headers, byte @Nullable []> key;
    private final BiFunction<T, Headers, byte @Nullable []> value;
    private final boolean windowTime;
    private @Nullable TopicClients clients;
    private @Nullable RecordSink records;

    private KafkaSink(
            KafkaSettings settings,
            String topic,
            BiFunction<T, Headers, byte @Nullable []> key,
            BiFunction<T, Headers, byte @Nullable []> value,
            boolean windowTime) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.topic = Objects.requireNonNull(topic, "topic");
        this.key = key;
        this.value = value;
        this.windowTime = windowTime;
    }

    /**
     * Returns a sink that takes a key and a value from each result. The serializers may add headers. The caller configures
     * and closes them, and one that throws ends the run.
     */
    public static <T, K, V> KafkaSink<T> of(
            KafkaSettings settings,
            String topic,
            Function<? super T, ? extends @Nullable K> key,
            Serializer<K> keySerializer,
            Function<? super T, ? extends @Nullable V> value,
            Serializer<V> valueSerializer) {
        return new KafkaSink<>(
                settings, topic, encoder(topic, key, keySerializer), encoder(topic, value, valueSerializer), false);
    }

    /** Returns a sink whose keys and values are text in UTF-8. A null key spreads the results over the partitions. */
    public static <T> KafkaSink<T> ofText(
            KafkaSettings settings,
            String topic,
            Function<? super T, ? extends @Nullable String> key,
            Function<? super T, ? extends @Nullable String> value) {
        return of(settings, topic, key, new StringSerializer(), value, new StringSerializer());
    }

    private static <T, P> BiFunction<T, Headers, byte @Nullable []> encoder(
            String topic, Function<? super T, ? extends @Nullable P> part, Serializer<P> serializer) {
        Objects.requireNonNull(part, "A function is null.");
        Objects.requireNonNull(serializer, "A serializer is null.");
        return (result, headers) -> serializer.serialize(topic, headers, part.apply(result));
    }

    /**
     * Returns a sink whose records have their result's timestamp, the window's last millisecond, and not the time of
     * sending. The topic's retention then counts from that time. Kafka refuses times before 1970, which become 0, and
     * times far ahead, so a window that has not yet ended by the clock keeps the time of sending.
     */
    public KafkaSink<T> withWindowTime() {
        return new KafkaSink<>(settings, topic, key, value, true);
    }

    /**
     * Checks the topic and the results that wait for it, and sends nothing.
     *
     * @throws IllegalArgumentException if Kafka's client refuses the settings
     */
    @Override
    public void open(ConnectorContext context) {
        clients = new TopicClients(settings, List.of(topic), context);
        var output = new OutputTopic(clients);
        output.require();
        Optional<Path> folder = context.checkpointFolder();
        records = folder.isPresent() ? new OutboxSink(output, folder.get()) : new DirectSink(output);
    }

    private RecordSink records() {
        if (records == null) {
            throw new IllegalStateException("This sink is not open. Give it to Connect.write.");
        }
        return records;
    }

    @Override
    public void write(T result, long timestamp) {
        Headers headers = new RecordHeaders();
        byte[] keyBytes = key.apply(result, headers);
        byte[] valueBytes = value.apply(result, headers);
        boolean stamped =
                windowTime && timestamp != TimestampAssigner.NO_TIMESTAMP && timestamp <= System.currentTimeMillis();
        records()
                .write(new ProducerRecord<>(
                        topic, null, stamped ? Math.max(0, timestamp) : null, keyBytes, valueBytes, headers));
    }

    @Override
    public void flush() {
        records().flush();
    }

    @Override
    public Map<String, String> prepare() {
        return records().prepare();
    }

    @Override
    public void commit(Map<String, String> position) {
        records().commit(position);
    }

    @Override
    public void finish() {
        records().finish();
    }

    @Override
    public void close() {
        TopicClients open = clients;
        try (open) {
            if (records != null) {
                records.close();
            }
        } finally {
            clients = null;
            records = null;
        }
    }
}
