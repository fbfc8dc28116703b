package io.mullion.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.connect.Source;
import io.mullion.kafka.broker.Broker;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The positions of a source and a sink, and an outbox, in format version 2. They were made from
 * docs/internals/checkpoint-format.md, and not by the code. If this fails, mend the code, and never the fixture.
 */
class KafkaFixtureTest {
    private static final Path FIXTURE = Path.of("src/test/resources/stopped-job-2");
    private static final String OUTBOX = "outbox-5.out";

    private static Map<String, String> position(String name) throws IOException {
        var stored = new Properties();
        try (Reader in = Files.newBufferedReader(FIXTURE.resolve(name))) {
            stored.load(in);
        }
        Map<String, String> position = new HashMap<>();
        stored.stringPropertyNames().forEach(key -> position.put(key, stored.getProperty(key)));
        return position;
    }

    @Test
    void theOutboxIsReadAndWrittenAsItIsStored(@TempDir Path folder) throws IOException {
        var first = new ProducerRecord<>("t", "a".getBytes(UTF_8), "1".getBytes(UTF_8));
        var second = new ProducerRecord<byte[], byte[]>("t", null, 59_999L, null, "2".getBytes(UTF_8));
        second.headers().add("schema", new byte[] {7}).add("empty", null);
        var tombstone = new ProducerRecord<byte[], byte[]>("t", "c".getBytes(UTF_8), null);

        try (var in = new DataInputStream(Files.newInputStream(FIXTURE.resolve(OUTBOX)));
                var out = new OutboxFile(folder.resolve(OUTBOX))) {
            for (ProducerRecord<byte[], byte[]> record : List.of(first, second, tombstone)) {
                assertThat(OutboxFile.read(in, "t")).usingRecursiveComparison().isEqualTo(record);
                out.add(record);
            }
            assertThat(in.read()).isEqualTo(-1);
            assertThat(out.sync()).isEqualTo(position("sink.properties").get("fingerprint"));
        }
    }

    @Test
    void aRecordOfALaterFormIsRefused() {
        byte[] later = ByteBuffer.allocate(Integer.BYTES).putInt(4).array();
        assertThatThrownBy(() -> OutboxFile.read(new DataInputStream(new ByteArrayInputStream(later)), "t"))
                .hasMessageContaining("a later release");
    }

    @Test
    @Tag("slow")
    @Timeout(180)
    void theSourceAndTheSinkGoOn(@TempDir Path brokerFolder, @TempDir Path folder) throws Exception {
        try (var broker = new Broker(brokerFolder)) {
            resumeSource(broker, folder);
            resumeSink(broker, folder);
        }
    }

    private static void resumeSource(Broker broker, Path folder) throws Exception {
        String topic = broker.create("in", 2);
        broker.send(List.of(
                new ProducerRecord<>(topic, 0, null, "read"),
                new ProducerRecord<>(topic, 0, null, "a"),
                new ProducerRecord<>(topic, 0, null, "beyond the end"),
                new ProducerRecord<>(topic, 1, null, "b")));
        Map<String, String> position = position("source.properties");
        // Brokers choose a topic's id.
        position.replace(
                "in/id",
                broker.admin
                        .describeTopics(List.of(topic))
                        .allTopicNames()
                        .get()
                        .get(topic)
                        .topicId()
                        .toString());

        var source = KafkaSource.of(KafkaSettings.of(broker.address()), topic, new StringDeserializer())
                .untilEnd();
        var values = new Values();
        try {
            source.open(new RecordingContext("in", position, folder));
            assertThat(source.position()).isEqualTo(position);
            Source.Status status;
            do {
                status = source.poll(values, Duration.ofMillis(20));
            } while (status != Source.Status.END);
        } finally {
            source.close();
        }
        assertThat(values.all).containsExactlyInAnyOrder("a", "b");
        assertThat(values.partitions).containsOnly("in-0", "in-1");
    }

    /** The first of the outbox's three results, which is number 5, had been committed before the crash. */
    private static void resumeSink(Broker broker, Path folder) throws Exception {
        String topic = broker.create("out", 1);
        Map<String, String> position = position("sink.properties");
        broker.admin
                .alterConsumerGroupOffsets(
                        position.get("id"), Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0, "results=6")))
                .all()
                .get();
        Files.copy(FIXTURE.resolve(OUTBOX), folder.resolve(OUTBOX));

        KafkaSink<String> sink =
                KafkaSink.ofText(KafkaSettings.of(broker.address()), topic, key -> key, value -> value);
        try {
            sink.open(new RecordingContext("out", position, folder));
            sink.commit(position);
        } finally {
            sink.close();
        }
        assertThat(broker.records(topic, "read_uncommitted"))
                .map(record -> record.key() + " " + record.value())
                .containsExactly("null 2", "c null");
        assertThat(folder).isEmptyDirectory();
    }

    private static final class Values implements Source.Batch<String> {
        final List<String> all = new ArrayList<>();
        final List<String> partitions = new ArrayList<>();

        @Override
        public void add(String element, long timestamp) {
            all.add(element);
        }

        @Override
        public void addBad(Object undecoded, Exception cause) {
            throw new AssertionError(undecoded.toString(), cause);
        }

        @Override
        public void partition(String name) {
            partitions.add(name);
        }

        @Override
        public void endPartition(String name) {}
    }
}
