package io.mullion.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.kafka.broker.Broker;
import io.mullion.kafka.broker.Relay;
import io.mullion.testkit.SinkCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaSinkTest {
    private static Broker broker;
    private static KafkaSettings settings;

    private final List<KafkaSink<?>> opened = new ArrayList<>();
    private final Path folder;
    private final String topic;
    private final RecordingContext durable;
    private final RecordingContext direct = new RecordingContext("out", Map.of(), null);

    KafkaSinkTest(@TempDir Path folder) throws Exception {
        this.folder = folder;
        topic = broker.newTopic(2);
        durable = new RecordingContext("out", Map.of(), folder);
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        broker = new Broker(
                folder,
                "transaction.abort.timed.out.transaction.cleanup.interval.ms=200",
                "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users=User:ANONYMOUS");
        settings = KafkaSettings.of(broker.address());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @AfterEach
    void closeSinks() {
        opened.forEach(KafkaSink::close);
    }

    private static KafkaSink<String> text(KafkaSettings settings, String topic) {
        return KafkaSink.ofText(settings, topic, result -> result, result -> result);
    }

    private <T> KafkaSink<T> open(KafkaSink<T> sink, ConnectorContext context) {
        opened.add(sink);
        sink.open(context);
        return sink;
    }

    private static List<String> results(int from, int to) {
        return IntStream.range(from, to).mapToObj("%050d"::formatted).toList();
    }

    private static Map<String, String> publish(KafkaSink<String> sink, List<String> results) {
        results.forEach(result -> sink.write(result, 0));
        Map<String, String> position = sink.prepare();
        sink.commit(position);
        return position;
    }

    /** A commit returns before its markers are written, so this waits for them. */
    private static List<ConsumerRecord<String, String>> committed(String topic) throws Exception {
        var partitions =
                broker.admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                        .map(each -> new TopicPartition(topic, each.partition()))
                        .toList();
        while (broker.admin.describeProducers(partitions).all().get().values().stream()
                .flatMap(state -> state.activeProducers().stream())
                .anyMatch(producer -> producer.currentTransactionStartOffset().isPresent())) {
            Thread.sleep(10);
        }
        return broker.records(topic, "read_committed");
    }

    private static List<String> values(String topic) throws Exception {
        return committed(topic).stream().map(ConsumerRecord::value).sorted().toList();
    }

    @Test
    void itKeepsTheContractOfASink() {
        List<String> topics = new ArrayList<>();
        SinkCheck.<String>of(
                        results(0, 8),
                        trial -> {
                            if (topics.size() == trial) {
                                topics.add(broker.newTopic(1));
                            }
                            return text(settings, topics.get(trial));
                        },
                        trial -> values(topics.get(trial)))
                .verify();
    }

    @Test
    void twoSinksShareAFolderAndAnOutboxThatIsDamagedOrOutdatedIsRefused() throws Exception {
        String other = broker.newTopic(1);
        KafkaSink<String> first = open(text(settings, topic), durable);
        KafkaSink<String> second = open(text(settings, other), new RecordingContext("other", Map.of(), folder));
        first.write("a", 0);
        Map<String, String> older = first.prepare();
        publish(second, List.of("b"));

        Path outbox = folder.resolve("outbox-0.out");
        byte[] whole = Files.readAllBytes(outbox);
        Files.write(outbox, Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> open(text(settings, topic), new RecordingContext("out", older, folder)))
                .hasMessageContainingAll("outbox-0.out", "is damaged");
        Files.write(outbox, whole);
        first.commit(older);
        publish(first, List.of("c"));
        assertThat(values(topic)).containsExactly("a", "c");
        assertThat(values(other)).containsExactly("b");
        assertThat(folder).isEmptyDirectory();

        assertThatThrownBy(() -> open(text(settings, topic), new RecordingContext("out", older, folder))
                        .commit(older))
                .hasMessageContaining("has 2 results of this run, but its checkpoint counts 1");
    }

    @Test
    void serializersGiveKeysValuesAndHeadersAndTheWindowGivesTheTime() throws Exception {
        Serializer<String> withHeader = new StringSerializer() {
            @Override
            public byte[] serialize(String name, Headers headers, String value) {
                headers.add("schema", new byte[] {7});
                return serialize(name, value);
            }
        };
        for (RecordingContext context : List.of(direct, durable)) {
            String one = broker.newTopic(1);
            long before = System.currentTimeMillis();
            KafkaSink<Integer> plain = KafkaSink.of(
                    settings,
                    one,
                    (Integer n) -> n == 0 ? null : "k" + n,
                    new StringSerializer(),
                    n -> "v" + n,
                    withHeader);
            for (KafkaSink<Integer> sink : List.of(plain, plain.withWindowTime())) {
                open(sink, context);
                sink.write(0, 59_999);
                sink.write(1, -5);
                sink.write(2, Long.MAX_VALUE);
                sink.finish();
                sink.commit(sink.prepare());
            }
            List<ConsumerRecord<String, String>> records = committed(one);
            assertThat(records.stream()
                            .map(record -> record.key() + " " + record.value() + " "
                                    + (record.timestamp() >= before ? "sent" : record.timestamp())))
                    .containsExactly(
                            "null v0 sent", "k1 v1 sent", "k2 v2 sent", "null v0 59999", "k1 v1 0", "k2 v2 sent");
            assertThat(records)
                    .allSatisfy(record -> assertThat(
                                    record.headers().lastHeader("schema").value())
                            .containsExactly(7));
        }
    }

    @Test
    void aCompactedTopicGetsAWarning() throws Exception {
        var compacted = new NewTopic("compacted", 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
        broker.admin.createTopics(List.of(compacted)).all().get();
        broker.read("compacted");
        open(text(settings, topic), direct);
        assertThat(direct.messages).isEmpty();
        open(text(settings, "compacted"), direct);
        assertThat(direct.messages)
                .singleElement()
                .asString()
                .contains("keeps only the last result with each record key");
    }

    @Test
    void theGroupThatCountsResultsShowsNoLag() throws Exception {
        KafkaSink<String> sink = open(text(settings, topic), durable);
        var counter = new TopicPartition(topic, 0);
        // Some of these transactions have a record for the first partition, and some have none.
        for (int i = 0; i < 8; i++) {
            String group = publish(sink, results(i, i + 1)).get("id");
            assertThat(values(topic)).hasSize(i + 1);
            var stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
            assertThat(broker.admin
                            .listConsumerGroupOffsets(group, stable)
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .get(counter)
                            .offset())
                    .isEqualTo(broker.admin
                            .listOffsets(Map.of(counter, OffsetSpec.latest()))
                            .partitionResult(counter)
                            .get()
                            .offset());
        }
        assertThat(committed(topic).stream().map(ConsumerRecord::partition)).contains(0, 1);
    }

    /** Only a fault that lets clients connect, and then drops their records, uses up retries. */
    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void aNetworkFaultLosesNothingHoweverFewRetriesAreAskedFor(int longestRequest) throws Exception {
        String other = broker.newTopic(1);
        try (Relay relay = broker.relay()) {
            KafkaSettings few = KafkaSettings.of(relay.address())
                    .with(Map.of(
                            "retries", 2, "request.timeout.ms", 500, "delivery.timeout.ms", 1000, "max.block.ms", 500));
            KafkaSink<String> atOnce = open(text(few, topic), direct);
            KafkaSink<String> inTransactions = open(text(few, other), durable);
            results(0, 5).forEach(result -> atOnce.write(result, 0));
            atOnce.finish();
            publish(inTransactions, results(0, 5));

            relay.dropRequestsOver(longestRequest);
            var mended = new FutureTask<>(() -> {
                Thread.sleep(13_000);
                relay.mend();
                return true;
            });
            new Thread(mended).start();
            results(5, 10).forEach(result -> atOnce.write(result, 0));
            publish(inTransactions, results(5, 10));
            mended.get();
            atOnce.finish();
        }
        assertThat(values(topic)).isEqualTo(results(0, 10));
        assertThat(values(other)).isEqualTo(results(0, 10));
        assertThat(broker.records(other, "read_uncommitted")).hasSize(10);
    }

    @Test
    void underAQuotaAllIsCommittedAndNothingAborted() throws Exception {
        var client = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "slow"));
        broker.admin
                .alterClientQuotas(List.of(new ClientQuotaAlteration(
                        client, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 100_000.0)))))
                .all()
                .get();
        // Each step times out again and again.
        publish(
                open(text(settings.with(Map.of("client.id", "slow", "max.block.ms", 300)), topic), durable),
                results(0, 20_000));
        assertThat(values(topic).equals(results(0, 20_000)))
                .as("each result once")
                .isTrue();
        assertThat(broker.records(topic, "read_uncommitted").size()).isEqualTo(20_000);
        assertThat(durable.messages).anyMatch(message -> message.startsWith("A quota"));
    }

    /** Stands for a process that freezes in the middle of a transaction, when it comes to the result "freeze". */
    public static final class Freeze implements ProducerInterceptor<byte[], byte[]> {
        static final AtomicReference<Runnable> MEANWHILE = new AtomicReference<>();

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
            Runnable meanwhile =
                    Arrays.equals(record.value(), "freeze".getBytes(UTF_8)) ? MEANWHILE.getAndSet(null) : null;
            if (meanwhile != null) {
                meanwhile.run();
            }
            return record;
        }

        @Override
        public void onAcknowledgement(RecordMetadata written, Exception failure) {}

        @Override
        public void configure(Map<String, ?> properties) {}

        @Override
        public void close() {}
    }

    private KafkaSink<String> freezing(int timeoutMillis) {
        KafkaSink<String> sink = open(
                text(
                        settings.with(Map.of(
                                "interceptor.classes",
                                Freeze.class.getName(),
                                "transaction.timeout.ms",
                                timeoutMillis)),
                        topic),
                durable);
        sink.write("a", 0);
        sink.write("freeze", 0);
        return sink;
    }

    private static void awaitState(Map<String, String> position, TransactionState state) {
        String id = position.get("id");
        while (broker.admin
                        .describeTransactions(List.of(id))
                        .description(id)
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join()
                        .state()
                != state) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Test
    void aTransactionThatTimedOutIsSentAgain() throws Exception {
        KafkaSink<String> sink = freezing(1500);
        Map<String, String> position = sink.prepare();
        Freeze.MEANWHILE.set(() -> awaitState(position, TransactionState.COMPLETE_ABORT));
        sink.commit(position);
        assertThat(values(topic)).containsExactly("a", "freeze");
        assertThat(durable.hasLogged("a transaction has timed out")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProcessThatIsReplacedWithinATransactionEndsAndItsSuccessorGoesOn(boolean timedOut, @TempDir Path copy)
            throws Exception {
        KafkaSink<String> old = freezing(timedOut ? 1500 : 60_000);
        Map<String, String> position = old.prepare();
        Files.copy(folder.resolve("outbox-0.out"), copy.resolve("outbox-0.out"));
        KafkaSink<String> successor = open(text(settings, topic), new RecordingContext("out", position, copy));
        Freeze.MEANWHILE.set(() -> {
            awaitState(position, timedOut ? TransactionState.COMPLETE_ABORT : TransactionState.ONGOING);
            successor.commit(position);
        });
        assertThatThrownBy(() -> old.commit(position))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContaining("Another producer has taken over");
        publish(successor, List.of("z"));
        assertThat(values(topic)).containsExactly("a", "freeze", "z");
    }

    @Test
    void aProcessThatIsReplacedBetweenTransactionsEndsAndItsSuccessorGoesOn(@TempDir Path copy) throws Exception {
        KafkaSink<String> old = open(text(settings, topic), durable);
        Map<String, String> position = publish(old, List.of("a"));
        KafkaSink<String> successor = open(text(settings, topic), new RecordingContext("out", position, copy));
        successor.commit(position);
        assertThatThrownBy(() -> publish(old, List.of("old"))).hasMessageContaining("Another producer has taken over");
        publish(successor, List.of("new"));
        assertThat(values(topic)).containsExactly("a", "new");
    }

    private static void allow(ResourceType type, String prefix, AclOperation operation) throws Exception {
        var right = new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:ann", "*", operation, AclPermissionType.ALLOW));
        broker.admin.createAcls(List.of(right)).all().get();
        while (broker.admin.describeAcls(right.toFilter()).values().get().isEmpty()) {
            Thread.sleep(10);
        }
    }

    @Test
    void theRightsThatCheckpointsNeedAreNamedAndAreEnough() throws Exception {
        KafkaSettings ann = KafkaSettings.of("127.0.0.1:" + broker.saslPort)
                .with(Map.of(
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        Broker.login("username=\"ann\" password=\"" + Broker.PASSWORD + "\"")));
        allow(ResourceType.TOPIC, topic, AclOperation.WRITE);
        allow(ResourceType.TRANSACTIONAL_ID, "mullion-", AclOperation.WRITE);
        allow(ResourceType.GROUP, "mullion-", AclOperation.READ);
        KafkaSink<String> sink = open(text(ann, topic), durable);
        sink.write("a", 0);
        Map<String, String> position = sink.prepare();
        assertThatThrownBy(() -> sink.commit(position)).hasMessageContaining("needs Write and Read on the topic");

        allow(ResourceType.TOPIC, topic, AclOperation.READ);
        open(text(ann, topic), new RecordingContext("out", position, folder)).commit(position);
        assertThat(values(topic)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transaction.state.log.replication.factor", "offsets.topic.replication.factor"})
    void aLoneBrokerThatWantsThreeReplicasIsToldWhichSettingToLower(String setting, @TempDir Path own)
            throws Exception {
        try (var lone = new Broker(own, setting + "=3")) {
            KafkaSink<String> sink = open(
                    text(KafkaSettings.of(lone.address()).with(Map.of("max.block.ms", 2000)), lone.newTopic(1)),
                    durable);
            var publishing = CompletableFuture.runAsync(() -> publish(sink, List.of("a")));
            while (!durable.hasLogged(setting + " is 3 and the cluster has 1 broker") && !publishing.isDone()) {
                Thread.sleep(10);
            }
            durable.stopping = true;
            assertThatThrownBy(publishing::join).hasStackTraceContaining("Stopped while waiting for");
            assertThat(durable.hasLogged("does not answer")).isFalse();
        }
    }

    /** Fails for one result, once, in a way that has nothing to do with fencing. */
    public static final class FailingPartitioner implements Partitioner {
        static final AtomicReference<@Nullable Runnable> BEFORE_FAILURE = new AtomicReference<>();

        @Override
        public int partition(
                String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
            Runnable before = new String(keyBytes, UTF_8).equals("fails") ? BEFORE_FAILURE.getAndSet(null) : null;
            if (before != null) {
                before.run();
                throw new NetworkException("A passing failure");
            }
            return 0;
        }

        @Override
        public void configure(Map<String, ?> properties) {}

        @Override
        public void close() {}
    }

    private KafkaSink<String> failing() {
        return open(text(settings.with(Map.of("partitioner.class", FailingPartitioner.class)), topic), durable);
    }

    @Test
    void aTransactionThatFailsIsSentAgain() throws Exception {
        FailingPartitioner.BEFORE_FAILURE.set(() -> {});
        publish(failing(), List.of("a", "fails", "b"));
        assertThat(FailingPartitioner.BEFORE_FAILURE.get()).isNull();
        assertThat(committed(topic)).extracting(ConsumerRecord::value).containsExactly("a", "fails", "b");
    }

    @Test
    void aFailureOfTheOldProcessDoesNotFenceTheNew(@TempDir Path copy) throws Exception {
        KafkaSink<String> old = failing();
        Map<String, String> position = publish(old, List.of("a"));
        KafkaSink<String> successor = open(text(settings, topic), new RecordingContext("out", position, copy));
        FailingPartitioner.BEFORE_FAILURE.set(() -> successor.commit(position));
        assertThatThrownBy(() -> publish(old, List.of("fails"))).hasMessageContaining("has taken over");
        publish(successor, List.of("b"));
        assertThat(committed(topic)).extracting(ConsumerRecord::value).containsExactlyInAnyOrder("a", "b");
    }
}
