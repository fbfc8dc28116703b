package io.mullion.cli;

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
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, on loopback. A second port asks for a user and a password. */
final class Broker implements AutoCloseable {
    static final String PASSWORD = "s3cret horse-battery";

    final int port = freePort();
    final int saslPort = freePort();
    final Admin admin;
    private final Properties settings = new Properties();
    private final KafkaProducer<String, String> producer;
    private KafkaRaftServer server;
    private int topics;

    Broker(Path folder) throws Exception {
        int controller = freePort();
        String text = String.join(
                "\n",
                "process.roles=broker,controller",
                "node.id=1",
                "listeners=PLAINTEXT://127.0.0.1:" + port + ",SASL_PLAINTEXT://127.0.0.1:" + saslPort
                        + ",CONTROLLER://127.0.0.1:" + controller,
                "controller.listener.names=CONTROLLER",
                "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "controller.quorum.voters=1@127.0.0.1:" + controller,
                "sasl.enabled.mechanisms=PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config=" + login("user_ann=\"" + PASSWORD + "\""),
                "log.dirs=" + folder.resolve("log").toString().replace('\\', '/'),
                "log.cleaner.enable=false",
                "auto.create.topics.enable=false",
                "offsets.topic.replication.factor=1",
                "offsets.topic.num.partitions=1",
                "transaction.state.log.replication.factor=1",
                "transaction.state.log.min.isr=1",
                "transaction.state.log.num.partitions=1");
        Path file = Files.writeString(folder.resolve("broker.properties"), text);
        settings.load(new StringReader(text));
        StorageTool.execute(
                new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
                new PrintStream(OutputStream.nullOutputStream()));
        start();
        admin = Admin.create(client(Map.of()));
        producer = producer(Map.of());
    }

    static String login(String options) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required " + options + ";";
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    void start() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
    }

    void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    private Map<String, Object> client(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(more);
        all.put("bootstrap.servers", "127.0.0.1:" + port);
        return all;
    }

    KafkaProducer<String, String> producer(Map<String, ?> more) {
        return new KafkaProducer<>(client(more), new StringSerializer(), new StringSerializer());
    }

    String url(String topic) {
        return "kafka://127.0.0.1:" + port + "/" + topic;
    }

    String newTopic(int partitions) throws Exception {
        return create("topic-" + topics++, partitions);
    }

    String create(String name, int partitions) throws Exception {
        // Rows of 1970 would otherwise be past their retention.
        var topic = new NewTopic(name, partitions, (short) 1).configs(Map.of("retention.ms", "-1"));
        admin.createTopics(List.of(topic)).all().get();
        read(name);
        return name;
    }

    void grow(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
    }

    /** Does what retention would. An offset of -1 is the partition's end. */
    void deleteBefore(String topic, int partition, long offset) throws Exception {
        admin.deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    /** The record of a row such as {@code a@3}, which has that second as its own timestamp too. */
    static ProducerRecord<String, String> record(String topic, int partition, String row) {
        String[] parts = row.split("@", -1);
        long millis = Long.parseLong(parts[1]) * 1000;
        String json = "{\"k\":\"" + parts[0] + "\",\"t\":\"" + Instant.ofEpochMilli(millis) + "\"}";
        return new ProducerRecord<>(topic, partition, millis, null, json);
    }

    void send(String topic, int partition, String rows) throws Exception {
        send(Stream.of(rows.split(" "))
                .map(row -> record(topic, partition, row))
                .toList());
    }

    void send(List<ProducerRecord<String, String>> records) throws Exception {
        send(producer, records);
    }

    static void send(KafkaProducer<String, String> producer, List<ProducerRecord<String, String>> records)
            throws Exception {
        for (Future<?> sent : records.stream().map(producer::send).toList()) {
            sent.get();
        }
    }

    /** What a {@code read_committed} consumer sees now: each record's key, a space, and its value. */
    List<String> read(String topic) {
        var only = Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", "20");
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
            List<String> records = new ArrayList<>();
            while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
                consumer.poll(Duration.ofMillis(50))
                        .forEach(record -> records.add(record.key() + " " + record.value()));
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
