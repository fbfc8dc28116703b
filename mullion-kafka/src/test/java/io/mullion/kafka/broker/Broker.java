package io.mullion.kafka.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;

/**
 * A real Kafka broker in this JVM, on loopback. A second port asks for a user and a password, and a third is reached through
 * a {@link Relay}. The tests of the command and of the examples compile this package too.
 */
public final class Broker implements AutoCloseable {
    public static final String PASSWORD = "s3cret horse-battery";

    public final int port = freePort();
    public final int saslPort = freePort();
    public final Admin admin;
    private final int behindRelay = freePort();
    private final int relayPort = freePort();
    private final Path log;
    private final Properties settings = new Properties();
    private final KafkaProducer<String, String> producer;
    private KafkaRaftServer server;
    private int topics;

    /** @param more lines of settings, which replace the usual ones */
    public Broker(Path folder, String... more) throws Exception {
        log = folder.resolve("log");
        String direct = "PLAINTEXT://127.0.0.1:" + port + ",SASL_PLAINTEXT://127.0.0.1:" + saslPort;
        int controller = freePort();
        String text = String.join(
                "\n",
                "process.roles=broker,controller",
                "node.id=1",
                "listeners=" + direct + ",RELAYED://127.0.0.1:" + behindRelay + ",CONTROLLER://127.0.0.1:" + controller,
                "advertised.listeners=" + direct + ",RELAYED://127.0.0.1:" + relayPort,
                "controller.listener.names=CONTROLLER",
                "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,RELAYED:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "controller.quorum.voters=1@127.0.0.1:" + controller,
                "sasl.enabled.mechanisms=PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config=" + login("user_ann=\"" + PASSWORD + "\""),
                "log.dirs=" + log.toString().replace('\\', '/'),
                "log.cleaner.enable=false",
                "auto.create.topics.enable=false",
                "offsets.topic.replication.factor=1",
                "offsets.topic.num.partitions=1",
                "transaction.state.log.replication.factor=1",
                "transaction.state.log.min.isr=1",
                "transaction.state.log.num.partitions=1",
                String.join("\n", more));
        Path file = Files.writeString(folder.resolve("broker.properties"), text);
        settings.load(new StringReader(text));
        StorageTool.execute(
                new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
                new PrintStream(OutputStream.nullOutputStream()));
        start();
        admin = Admin.create(client(Map.of()));
        producer = producer(Map.of());
    }

    public static String login(String options) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required " + options + ";";
    }

    public static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public void start() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
    }

    public void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    private Map<String, Object> client(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(more);
        all.put("bootstrap.servers", address());
        return all;
    }

    public KafkaProducer<String, String> producer(Map<String, ?> more) {
        return new KafkaProducer<>(client(more), new StringSerializer(), new StringSerializer());
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public Relay relay() throws IOException {
        return new Relay(relayPort, behindRelay);
    }

    public Path folderOf(String topic, int partition) {
        return log.resolve(topic + "-" + partition);
    }

    public String url(String topic) {
        return "kafka://" + address() + "/" + topic;
    }

    public String newTopic(int partitions) throws Exception {
        return create("topic-" + topics++, partitions);
    }

    public String create(String name, int partitions) throws Exception {
        // Rows of 1970 would otherwise be past their retention.
        var topic = new NewTopic(name, partitions, (short) 1).configs(Map.of("retention.ms", "-1"));
        admin.createTopics(List.of(topic)).all().get();
        read(name);
        return name;
    }

    public void grow(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
    }

    /** Does what retention would. An offset of -1 is the partition's end. */
    public void deleteBefore(String topic, int partition, long offset) throws Exception {
        admin.deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    /** The record of a row such as {@code a@3}, which has that second as its own timestamp too. */
    public static ProducerRecord<String, String> record(String topic, int partition, String row) {
        String[] parts = row.split("@", -1);
        long millis = Long.parseLong(parts[1]) * 1000;
        String json = "{\"k\":\"" + parts[0] + "\",\"t\":\"" + Instant.ofEpochMilli(millis) + "\"}";
        return new ProducerRecord<>(topic, partition, millis, null, json);
    }

    public void send(String topic, int partition, String rows) throws Exception {
        send(Stream.of(rows.split(" "))
                .map(row -> record(topic, partition, row))
                .toList());
    }

    public void send(List<ProducerRecord<String, String>> records) throws Exception {
        send(producer, records);
    }

    public static void send(KafkaProducer<String, String> producer, List<ProducerRecord<String, String>> records)
            throws Exception {
        for (Future<?> sent : records.stream().map(producer::send).toList()) {
            sent.get();
        }
    }

    /** What a {@code read_committed} consumer sees now: each record's key, a space, and its value. */
    public List<String> read(String topic) {
        return records(topic, "read_committed").stream()
                .map(record -> record.key() + " " + record.value())
                .toList();
    }

    public List<ConsumerRecord<String, String>> records(String topic, String isolation) {
        var only = Map.of("isolation.level", isolation, "fetch.max.wait.ms", "20");
        try (var consumer = new KafkaConsumer<>(client(only), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = List.of();
            while (partitions.isEmpty()) {
                partitions = consumer.partitionsFor(topic).stream()
                        .map(each -> new TopicPartition(topic, each.partition()))
                        .toList();
            }
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
            }
            return records;
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        stop();
    }
}
