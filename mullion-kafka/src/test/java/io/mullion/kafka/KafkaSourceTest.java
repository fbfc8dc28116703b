package io.mullion.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.BadElement;
import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.connect.Connect;
import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import io.mullion.kafka.broker.Broker;
import io.mullion.testkit.SourceCheck;
import io.mullion.time.WatermarkStrategy;
import java.net.ConnectException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaSourceTest {
    private static Broker broker;
    private static KafkaSettings settings;

    private final List<Object> seen = new ArrayList<>();
    private final List<BadElement> bad = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
        settings = KafkaSettings.of(broker.address());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    private static void send(String topic, int partition, String... values) throws Exception {
        broker.send(Stream.of(values)
                .map(value -> new ProducerRecord<String, String>(topic, partition, null, value))
                .toList());
    }

    private static KafkaSource<String> text(String topic) {
        return KafkaSource.of(settings, topic, new StringDeserializer());
    }

    private <T> Connect collecting(Source<T> source) {
        var connect = Connect.to(Pipeline.create()).logTo((level, message) -> messages.add(message));
        connect.write(
                "seen",
                connect.read("in", source, WatermarkStrategy.noWatermarks()),
                (element, time) -> seen.add(element));
        connect.writeBadElements("bad", (element, time) -> bad.add(element));
        return connect;
    }

    private void run(Connect connect) {
        connect.run(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
    }

    @Test
    void itKeepsTheContractOfASourceOnSeveralTopics() throws Exception {
        List<String> topics = List.of(broker.newTopic(2), broker.newTopic(1));
        send(topics.get(0), 0, "a", "b", "c");
        send(topics.get(0), 1, "d");
        try (var producer = broker.producer(Map.of("transactional.id", topics.get(1)))) {
            producer.initTransactions();
            producer.beginTransaction();
            Broker.send(producer, List.of(new ProducerRecord<>(topics.get(1), "aborted")));
            producer.abortTransaction();
            producer.beginTransaction();
            Broker.send(producer, List.of(new ProducerRecord<>(topics.get(1), "e")));
            producer.commitTransaction();
        }
        KafkaSettings small = settings.with(Map.of("max.poll.records", 2));
        List<String> all = List.of("a", "b", "c", "d", "e");
        SourceCheck.of(() -> KafkaSource.of(small, topics, new StringDeserializer()), all)
                .verify();
        SourceCheck.of(
                        () -> KafkaSource.of(small, topics, new StringDeserializer())
                                .partitionByPartition(),
                        all)
                .verify();
        run(collecting(KafkaSource.of(small, topics, new StringDeserializer()).partitionByPartition()));
        assertThat(seen).isEqualTo(all);
    }

    @Test
    void aWholeRecordShowsItsKeyAndHeadersAndMayBeATombstone() throws Exception {
        String topic = broker.newTopic(1);
        var first = new ProducerRecord<>(topic, 0, 5L, "k", "v");
        first.headers().add("h", new byte[] {7});
        broker.send(List.of(first, new ProducerRecord<>(topic, 0, 6L, "gone", (String) null)));
        run(collecting(KafkaSource.ofRecords(
                        settings,
                        List.of(topic),
                        new StringDeserializer(),
                        new StringDeserializer(),
                        record -> record.key() + " " + record.value() + " " + record.timestamp() + " "
                                + record.headers().toArray().length)
                .untilEnd()));
        assertThat(seen).containsExactly("k v 5 1", "gone null 6 0");
    }

    @Test
    void tombstonesAreCountedAcrossRunsAndBadRecordsAreSetAside() throws Exception {
        String topic = broker.newTopic(1);
        Deserializer<Integer> number = (name, bytes) -> Integer.valueOf(new String(bytes, UTF_8));
        broker.send(List.of(new ProducerRecord<>(topic, 0, 5L, null, "x")));
        for (int run = 1; run <= 2; run++) {
            send(topic, 0, null, "" + run);
            KafkaSource<Integer> source = KafkaSource.of(settings, topic, number);
            run(collecting(source).once());
            assertThat(source.skipped()).isEqualTo(run);
        }
        assertThat(seen).containsExactly(1, 2);
        assertThat(bad).singleElement().satisfies(only -> {
            assertThat(only.element()).isEqualTo(new KafkaRecord(topic, 0, 0, 5, null, new byte[] {'x'}));
            assertThat(only.cause()).isInstanceOf(NumberFormatException.class);
        });
    }

    @Test
    void aRegistryThatIsDownIsWaitedForAndOneThatRefusesEndsTheRun() throws Exception {
        String topic = broker.newTopic(1);
        send(topic, 0, "a", "b", "c");
        var failures = new AtomicInteger(3);
        Deserializer<String> registry = (name, bytes) -> {
            if (bytes[0] == 'b' && failures.getAndDecrement() > 0) {
                throw new SerializationException(
                        "Error retrieving schema 7", new ConnectException("Connection refused"));
            }
            if (bytes[0] == 'd') {
                throw new AuthenticationException("Unauthorized");
            }
            return new String(bytes, UTF_8);
        };
        run(collecting(KafkaSource.of(settings, topic, registry)).once());
        assertThat(seen).containsExactly("a", "b", "c");
        assertThat(messages).hasSize(2);
        assertThat(messages.get(0)).contains("offset 1", "Error retrieving schema 7: Connection refused");
        assertThat(messages.get(1)).endsWith("is over.");

        send(topic, 0, "d");
        assertThatThrownBy(() -> run(
                        collecting(KafkaSource.of(settings, topic, registry)).once()))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContainingAll("offset 3", "Unauthorized");
        assertThat(bad).isEmpty();
    }

    @Test
    void aGroupGetsTheOffsetsOfEachCheckpointAndIsNeverReadBack() throws Exception {
        String topic = broker.newTopic(2);
        send(topic, 0, "a", "b");
        run(collecting(text(topic).withGroup("g")).once());
        assertThat(offsetsOf("g")).isEqualTo(Map.of(0, 2L, 1, 0L));

        broker.admin
                .alterConsumerGroupOffsets("g", Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0)))
                .all()
                .get();
        send(topic, 1, "c");
        run(collecting(text(topic).withGroup("g"))
                .checkpointEvery(Duration.ofMillis(50))
                .stopWhen(() -> offsetsOf("g").equals(Map.of(0, 2L, 1, 1L))));
        assertThat(seen).containsExactly("a", "b", "c");
        assertThat(messages).isEmpty();
    }

    private static Map<Integer, Long> offsetsOf(String group) {
        Map<Integer, Long> offsets = new HashMap<>();
        broker.admin
                .listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .forEach((partition, stored) -> offsets.put(partition.partition(), stored.offset()));
        return offsets;
    }

    @Test
    void aGroupWithMembersIsLeftAloneAndCostsOnlyAWarning() throws Exception {
        String topic = broker.newTopic(1);
        send(topic, 0, "a");
        Map<String, Object> member =
                Map.of("bootstrap.servers", broker.address(), "group.id", "busy", "enable.auto.commit", false);
        try (var consumer = new KafkaConsumer<>(member, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (consumer.assignment().isEmpty()) {
                consumer.poll(Duration.ofMillis(50));
            }
            run(collecting(text(topic).withGroup("busy")).once());
        }
        assertThat(seen).containsExactly("a");
        assertThat(messages).singleElement().asString().contains("group busy", "must have no members");
        assertThat(offsetsOf("busy")).isEmpty();
    }

    private static DataStream<String> counts(Input<String> rows) {
        return rows.keyBy(row -> "all")
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .aggregate(Aggregates.count())
                .firings()
                .map(count -> count.window().getStart() / 1000 + ": " + count.value());
    }

    /** Returns what a run that reads once has fired. */
    private List<String> countOnce(String topic) {
        List<String> fired = new ArrayList<>();
        var connect = Connect.to(Pipeline.create()).once();
        Input<String> rows = connect.read("in", text(topic), WatermarkStrategy.forMonotonousTimestamps());
        connect.write("counts", counts(rows), (count, time) -> fired.add(count));
        run(connect);
        return fired;
    }

    @Test
    void inARunThatReadsOnceOnlyPartitionsInUseHoldTheWatermark() throws Exception {
        String topic = broker.newTopic(3);
        broker.send(topic, 0, "a@1 a@35");
        broker.send(topic, 1, "a@2 a@12");
        assertThat(countOnce(topic)).containsExactly("0: 2");

        broker.send(topic, 1, "a@13 a@21");
        assertThat(countOnce(topic)).containsExactly("10: 2");

        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            Broker.send(producer, List.of(Broker.record(topic, 1, "a@22"), Broker.record(topic, 1, "a@41")));
            broker.send(topic, 0, "a@50");
            assertThat(countOnce(topic)).isEmpty();
            producer.commitTransaction();
        }
        while (broker.read(topic).size() < 9) {
            Thread.sleep(10);
        }
        assertThat(countOnce(topic)).containsExactly("20: 2", "30: 1");
    }

    @Test
    void aJobThatKeptItsOwnOffsetsIsTakenOver() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, 0, "a@1 a@2 a@3 a@11");
        var before = Pipeline.create();
        Input<String> rows = before.input("in");
        counts(rows).forEach(seen::add);
        try (Job job = before.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)))) {
            job.push(rows, "a", 1000);
            job.push(rows, "a", 2000);
            job.checkpoint(Map.of(topic + "-0", "2"));
        }
        var connect = Connect.to(Pipeline.create())
                .once()
                .takeOver(job ->
                        Map.of("source/in/" + topic + "/0", job.position().get(topic + "-0")));
        connect.write(
                "counts",
                counts(connect.read("in", text(topic), WatermarkStrategy.forMonotonousTimestamps())),
                (count, time) -> seen.add(count));
        run(connect);
        assertThat(seen).containsExactly("0: 3");
    }

    @Test
    void aWaitForAnOpenTransactionIsNamed() throws Exception {
        String topic = broker.newTopic(1);
        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            Broker.send(producer, List.of(new ProducerRecord<>(topic, "a")));
            run(collecting(text(topic)).stopWhen(() -> !messages.isEmpty()));
        }
        assertThat(messages)
                .singleElement()
                .asString()
                .contains("an open transaction holds back partition 0 of " + topic);
        assertThat(seen).isEmpty();
    }

    @Test
    void aLogThatLostItsTailAndGrewAgainIsNoticed() throws Exception {
        String topic = broker.newTopic(1);
        Path segment = broker.folderOf(topic, 0).resolve("0".repeat(20) + ".log");
        send(topic, 0, "a");
        long kept = Files.size(segment);
        send(topic, 0, "lost", "lost");
        run(collecting(text(topic)).once());

        broker.stop();
        try (FileChannel log = FileChannel.open(segment, StandardOpenOption.WRITE);
                Stream<Path> files = Files.list(segment.getParent())) {
            log.truncate(kept);
            for (Path file : files.filter(each -> each.toString().matches(".*(index|snapshot)"))
                    .toList()) {
                Files.delete(file);
            }
        } finally {
            broker.start();
        }
        try (var fresh = broker.producer(Map.of())) {
            Broker.send(
                    fresh,
                    Stream.of("b", "c", "d")
                            .map(value -> new ProducerRecord<String, String>(topic, value))
                            .toList());
        }
        assertThat(broker.read(topic)).hasSize(4);

        assertThatThrownBy(() -> run(collecting(text(topic)).once()))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContainingAll("offset 3 of partition 0", "truncated to offset 1", "Delete " + folder);
        assertThat(seen).containsExactly("a", "lost", "lost");
    }
}
