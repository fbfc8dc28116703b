package io.mullion.kafka;

import io.mullion.connect.Connect;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the committed records of one or more topics, from all their partitions, also those that are added later. An element
 * has its record's timestamp, and each partition has its own watermark. Offsets are kept in the job's checkpoints.
 *
 * <p>If decoding throws, the record is a {@linkplain Connect#writeBadElements bad element}, as a {@link KafkaRecord}. Two kinds of
 * failure are treated differently. A failure of the network or one of Kafka's {@code RetriableException}s, as from a schema registry that is
 * down, makes the source wait and try the record again. A {@link ConnectorException}, or Kafka's exception for a refused
 * login or permission, ends the run. A record that decodes to null, as a tombstone does, is {@linkplain #skipped skipped}.
 *
 * <p>Brokers that do not answer at the start end the run. Later the source waits for as long as it takes, and logs why. The
 * caller configures and closes the deserializers. Each method that sets an option returns a new source.
 *
 * @param <T> the type of the elements
 */
public final class KafkaSource<T> implements Source<T> {
    private final KafkaSettings settings;
    private final List<String> topics;
    private final RecordDecoder<T> decoder;
    private final ReadOptions options;
    private volatile @Nullable TopicReader<T> reader;

    private KafkaSource(KafkaSettings settings, List<String> topics, RecordDecoder<T> decoder, ReadOptions options) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.topics = List.copyOf(topics);
        this.decoder = decoder;
        this.options = options;
        if (topics.isEmpty() || Set.copyOf(topics).size() < topics.size()) {
            throw new IllegalArgumentException(
                    "Cannot read the topics " + topics + ". Name at least one, and each once.");
        }
    }

    /** Returns a source of a topic's values. */
    public static <T> KafkaSource<T> of(KafkaSettings settings, String topic, Deserializer<T> value) {
        return of(settings, List.of(topic), value);
    }

    /** Returns a source of the values of several topics. */
    public static <T> KafkaSource<T> of(KafkaSettings settings, List<String> topics, Deserializer<T> value) {
        Objects.requireNonNull(value, "value");
        return new KafkaSource<>(
                settings, topics, record -> deserialize(value, record, record.value()), ReadOptions.DEFAULT);
    }

    /** Returns a source that makes each element from a whole record, with its key and headers. It sees tombstones too. */
    public static <K, V, T> KafkaSource<T> ofRecords(
            KafkaSettings settings,
            List<String> topics,
            Deserializer<K> key,
            Deserializer<V> value,
            Function<ConsumerRecord<K, V>, ? extends @Nullable T> element) {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(value, "value");
        Objects.requireNonNull(element, "element");
        RecordDecoder<T> decoder = raw -> element.apply(new ConsumerRecord<>(
                raw.topic(),
                raw.partition(),
                raw.offset(),
                raw.timestamp(),
                raw.timestampType(),
                raw.serializedKeySize(),
                raw.serializedValueSize(),
                deserialize(key, raw, raw.key()),
                deserialize(value, raw, raw.value()),
                raw.headers(),
                raw.leaderEpoch()));
        return new KafkaSource<>(settings, topics, decoder, ReadOptions.DEFAULT);
    }

    /** Returns a source that makes each element from a record's bytes. It sees tombstones too. */
    public static <T> KafkaSource<T> ofBytes(
            KafkaSettings settings, List<String> topics, Function<KafkaRecord, ? extends @Nullable T> element) {
        Objects.requireNonNull(element, "element");
        return new KafkaSource<>(
                settings, topics, record -> element.apply(KafkaRecord.of(record)), ReadOptions.DEFAULT);
    }

    /** As in Kafka's consumer, a deserializer never gets null. */
    private static <P> @Nullable P deserialize(
            Deserializer<P> deserializer, ConsumerRecord<?, ?> record, byte @Nullable [] bytes) {
        return bytes == null
                ? null
                : deserializer.deserialize(record.topic(), record.headers(), ByteBuffer.wrap(bytes));
    }

    private KafkaSource<T> with(ReadOptions changed) {
        return new KafkaSource<>(settings, topics, decoder, changed);
    }

    /**
     * Starts each topic at its present end, and not at its first record. A topic that the checkpoint has goes on from
     * its stored offsets.
     */
    public KafkaSource<T> fromLatest() {
        return with(new ReadOptions(true, options.untilEnd(), options.byPartition(), options.group()));
    }

    /**
     * Ends at the offsets that are current at the first start, before any open transaction. Checkpoints keep those, so the
     * topics are bounded like a file.
     */
    public KafkaSource<T> untilEnd() {
        return with(new ReadOptions(options.fromLatest(), true, options.byPartition(), options.group()));
    }

    /**
     * Reads {@linkplain #untilEnd until the end}, one whole partition after another, so that the records have the same
     * order in every run. The watermark waits for the last partition.
     */
    public KafkaSource<T> partitionByPartition() {
        return with(new ReadOptions(options.fromLatest(), true, true, options.group()));
    }

    /**
     * Also commits the offsets to a consumer group after each checkpoint, so that tools can show the job's lag. They are
     * never read back, and a failure to commit them is only logged. The group must have no members.
     */
    public KafkaSource<T> withGroup(String id) {
        if (id.isBlank()) {
            throw new IllegalArgumentException("A consumer group needs a name.");
        }
        return with(new ReadOptions(options.fromLatest(), options.untilEnd(), options.byPartition(), id));
    }

    /**
     * Counts the records that have given no element, such as tombstones, in this run and in earlier runs. It may be
     * called from any thread.
     */
    public long skipped() {
        TopicReader<T> open = reader;
        return open == null ? 0 : open.skipped();
    }

    /**
     * Finds the partitions, and where each starts.
     *
     * @throws IllegalArgumentException if Kafka's client refuses the settings
     */
    @Override
    public void open(ConnectorContext context) {
        var clients = new TopicClients(settings, topics, context);
        try {
            reader = new TopicReader<>(clients, options, decoder);
        } catch (RuntimeException e) {
            clients.close();
            throw e;
        }
    }

    private TopicReader<T> reader() {
        TopicReader<T> open = reader;
        if (open == null) {
            throw new IllegalStateException("This source is not open. Give it to Connect.read.");
        }
        return open;
    }

    /** Gives the records of at most one partition, whose name is its topic, a hyphen and its number. */
    @Override
    public Status poll(Batch<T> batch, Duration wait) {
        return reader().poll(batch, wait);
    }

    /**
     * Returns the next offset of each partition as {@code TOPIC/PARTITION}, and any end as {@code TOPIC/PARTITION/end}, among
     * other entries.
     */
    @Override
    public Map<String, String> position() {
        return reader().position();
    }

    @Override
    public void commit(Map<String, String> position) {
        reader().commit(position);
    }

    @Override
    public void close() {
        TopicReader<T> open = reader;
        if (open != null) {
            open.close();
        }
    }
}
