package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.kafka.broker.Broker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on topics that read once, show their lag, carry their windows' times, or were begun by release 0.1.0. */
@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TopicOptionsTest {
    private static final String COUNT = " --key k --window tumbling:10s --agg count --out-of-order 0s";
    private static final Path VERSION_2 = Path.of("src/test/resources/stopped-runs/topics-2/checkpoint-2");
    private static Broker broker;

    private final Workspace here;

    TopicOptionsTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    private List<String> once(String flags) throws IOException {
        assertThat(here.run(flags + " --once --output @out" + Workspace.CHECKPOINTS)
                        .lines())
                .isEmpty();
        return Shorthand.results(here.bytes("out").lines().skip(1).toList());
    }

    @Test
    void onceAppendsWhatHasFiredAndShowsItsOffsetsUnderAGroup() throws Exception {
        String topic = broker.newTopic(3);
        String flags = broker.url(topic) + COUNT;
        assertThat(once(flags)).isEmpty();
        broker.send(topic, 0, "a@1 a@35");
        broker.send(topic, 1, "a@2 a@12");
        assertThat(once(flags)).containsExactly("a 0-10 2");
        broker.send(topic, 1, "a@13 a@21");
        assertThat(once(flags + " --kafka-group cron")).containsExactly("a 0-10 2", "a 10-20 2");
        Map<Integer, Long> offsets = new HashMap<>();
        broker.admin
                .listConsumerGroupOffsets("cron")
                .partitionsToOffsetAndMetadata()
                .get()
                .forEach((partition, stored) -> offsets.put(partition.partition(), stored.offset()));
        assertThat(offsets).isEqualTo(Map.of(0, 2L, 1, 4L, 2, 0L));
    }

    @Test
    void recordsCanCarryTheirWindowsLastMillisecond() throws Exception {
        String in = broker.newTopic(1);
        String out = broker.newTopic(1);
        broker.send(in, 0, "a@1 a@25");
        here.run(broker.url(in) + COUNT + " --until-end --kafka-window-time --output " + broker.url(out))
                .lines();
        assertThat(broker.records(out, "read_committed").stream().map(ConsumerRecord::timestamp))
                .containsExactly(9_999L, 29_999L);
    }

    @Test
    void flagsThatCouldDoNothingAreRefused() {
        String url = broker.url("t");
        here.run(url + COUNT + " --kafka-group g").failsWith(2, "--kafka-group", "--checkpoint-dir");
        here.run(url + " --window count:2 --agg count --until-end --kafka-group g" + Workspace.CHECKPOINTS)
                .failsWith(2, "sorts its rows");
        here.run("- --time t" + COUNT + " --kafka-group g").failsWith(2, "is for a kafka:// input");
        here.run(url + COUNT + " --kafka-window-time").failsWith(2, "is for a kafka:// output");
        here.run("- --window global --agg count --kafka-window-time --output " + url)
                .failsWith(2, "count and global windows have no such time");
    }

    private static String result(String key, int start, int count) {
        return "%s {\"k\":\"%s\",\"window_start\":\"%s\",\"window_end\":\"%s\",\"count\":%d}"
                .formatted(key, key, Instant.ofEpochSecond(start), Instant.ofEpochSecond(start + 10), count);
    }

    /**
     * Release 0.1.0 read the first rows below from old-in-0, and was stopped with three results for old-out-0 in its
     * outbox. The test sends some of them as that release did.
     */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aRunOfTheFirstReleaseGoesOnWithItsOutboxUnsentOrSent(int sent) throws Exception {
        String in = broker.create("old-in-" + sent, 2);
        String out = broker.create("old-out-" + sent, 1);
        broker.send(in, 0, "a@1 a@2 a@11 a@45");
        broker.send(in, 1, "b@3 b@21");
        String id = restoreFixture(in, out);
        List<String> counted = List.of(result("a", 0, 2), result("b", 0, 1), result("a", 10, 1));
        if (sent > 0) {
            commitAsTheFirstRelease(id, out, counted.subList(0, sent));
        }

        // Only the first partition's stored watermark lets these windows fire.
        broker.send(in, 1, "b@22 b@31 b@41");
        List<String> expected = new ArrayList<>(counted);
        expected.addAll(List.of(result("b", 20, 2), result("b", 30, 1)));
        String flags = broker.url(in) + COUNT + " --idle 1h --output " + broker.url(out) + Workspace.CHECKPOINTS;
        assertThat(here.command("inspect @ck").out())
                .contains("held back by partition 1")
                .containsPattern("0 +4 +1970-01-01T00:00:44.999Z\n");
        try (var run = new Running(here, flags + " --checkpoint-every 50ms")) {
            run.await(() -> broker.read(out).contains(result("b", 30, 1)));
            assertThat(run.stop().err()).contains("Resumed after 6 rows", "9 rows read, 5 results");
        }
        assertThat(broker.read(out)).isEqualTo(expected);
    }

    /** Returns the transactional id. */
    private String restoreFixture(String in, String out) throws Exception {
        Path fixture = Path.of("src/test/resources/stopped-on-topics");
        Files.copy(
                fixture.resolve("outbox-0"),
                Files.createDirectory(here.path("ck")).resolve("outbox-0"));
        String text = Files.readString(fixture.resolve("checkpoint-2"), StandardCharsets.ISO_8859_1)
                .replace("old-in-0", in)
                .replace("old-out-0", out);
        installCheckpoint(text, "topic.id", in);
        return CheckpointFolder.newest(here.path("ck")).position().get("outbox.id");
    }

    /** Brokers choose a topic's id, so the checkpoint's position is given that of this topic. */
    private void installCheckpoint(String text, String keyOfId, String topic) throws Exception {
        String topicId = broker.admin
                .describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .topicId()
                .toString();
        byte[] bytes = text.replaceFirst("(?s)(?<=" + Pattern.quote(keyOfId) + ".{4}).{22}", topicId)
                .getBytes(StandardCharsets.ISO_8859_1);
        var checksum = new CRC32C();
        checksum.update(bytes, 0, bytes.length - 4);
        ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) checksum.getValue());
        Files.write(Files.createDirectories(here.path("ck")).resolve("checkpoint-2"), bytes);
    }

    /** Fills the topics as they were when the fixture of version 2 was written, and returns the flags of its run. */
    private static String prepareVersion2() throws Exception {
        String in = broker.create("stored-in", 2);
        broker.send(in, 0, "a@1 a@2 a@11 a@45");
        broker.send(in, 1, "b@3 b@21");
        return broker.url(in) + COUNT + " --once --output " + broker.url(broker.create("stored-out", 1))
                + Workspace.CHECKPOINTS;
    }

    /** The stored run has sent the three results of the windows up to 20 s. */
    @Test
    void aRunInFormatVersion2GoesOn() throws Exception {
        String flags = prepareVersion2();
        installCheckpoint(Files.readString(VERSION_2, StandardCharsets.ISO_8859_1), "stored-in/id", "stored-in");
        broker.send("stored-in", 1, "b@22 b@31 b@41");

        assertThat(here.run(flags).err()).contains("Resumed after 6 rows", "9 rows read, 5 results");
        assertThat(broker.records("stored-out", "read_uncommitted"))
                .map(record -> record.key() + " " + record.value())
                .containsExactly(result("b", 20, 2), result("b", 30, 1));
    }

    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = "topics-2")
    void write() throws Exception {
        assertThat(here.run(prepareVersion2()).status()).isZero();
        Files.createDirectories(VERSION_2.getParent());
        Files.copy(CheckpointFolder.newest(here.path("ck")).file(), VERSION_2);
    }

    private static void commitAsTheFirstRelease(String id, String out, List<String> results) throws Exception {
        Map<String, Object> ofGroup = Map.of("bootstrap.servers", broker.address(), "group.id", id);
        try (var producer = broker.producer(Map.of("transactional.id", id));
                var group = new KafkaConsumer<>(ofGroup, new StringDeserializer(), new StringDeserializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Broker.send(
                    producer,
                    results.stream()
                            .map(result -> result.split(" ", 2))
                            .map(parts -> new ProducerRecord<>(out, parts[0], parts[1]))
                            .toList());
            producer.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(out, 0), new OffsetAndMetadata(results.size())), group.groupMetadata());
            producer.commitTransaction();
            // It was killed within its next transaction.
            producer.beginTransaction();
            Broker.send(producer, List.of(new ProducerRecord<>(out, "never committed")));
        }
    }
}
