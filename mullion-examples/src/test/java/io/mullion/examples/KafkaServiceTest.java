package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.kafka.broker.Broker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The service in a process of its own, against a real broker. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaServiceTest {
    private static final int PARTITIONS = 3;
    private static final int PAGES = 200;
    private static Broker broker;

    private final Random random = new Random(1);
    private final Path folder;
    private final String in;
    private final String out;

    /** For each minute that has been sent, the views of each page. */
    private final List<Map<String, Long>> minutes = new ArrayList<>();

    private Process process;

    KafkaServiceTest(@TempDir Path folder) throws Exception {
        this.folder = folder;
        in = broker.newTopic(PARTITIONS);
        out = broker.newTopic(2);
    }

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @AfterEach
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Test
    void eachResultArrivesOnceAcrossKills() throws Exception {
        int whileSending = 0;
        for (int kills = 0; kills < 20 || whileSending < 3; kills++) {
            send(20);
            List<String> outboxes = files("outbox-");
            List<String> checkpoints = files("checkpoint-");
            start();
            switch (kills % 4) {
                // During the start or the recovery.
                case 0 -> Thread.sleep(random.nextInt(3000));
                // With results that no checkpoint counts.
                case 1 ->
                    await(() ->
                            !outboxes.containsAll(files("outbox-")) || !checkpoints.containsAll(files("checkpoint-")));
                // Around a checkpoint and its commit.
                case 2 -> {
                    await(() -> !checkpoints.containsAll(files("checkpoint-")));
                    Thread.sleep(random.nextInt(60));
                }
                // As soon as the topic grows.
                default -> {
                    long before = end();
                    await(() -> end() > before + 2 * PARTITIONS);
                }
            }
            assertThat(process.isAlive()).as(this::log).isTrue();
            kill();
            whileSending += kills % 4 == 3 && !files("outbox-").isEmpty() ? 1 : 0;
        }
        send(2);
        assertEndsWithEachResultOnce();
    }

    @Test
    void sigtermTakesALastCheckpointAndAWrongClockMakesNothingLate() throws Exception {
        send(2);
        for (int partition = 0; partition < PARTITIONS; partition++) {
            broker.send(List.of(new ProducerRecord<>(in, partition, 86_400_000L, null, "/future")));
        }
        start();
        await(() -> !files("outbox-").isEmpty() || end() > 0);
        process.destroy();
        process.waitFor();
        assertThat(files("outbox-")).isEmpty();
        assertThat(CheckpointFolder.newest(folder.resolve("ck")).elements()).isPositive();
        send(3);
        assertEndsWithEachResultOnce();
    }

    private void assertEndsWithEachResultOnce() throws Exception {
        List<String> expected = expected();
        start();
        await(() -> new HashSet<>(broker.read(out)).size() >= expected.size());
        process.destroy();
        process.waitFor();
        List<String> actual = broker.read(out).stream().sorted().toList();
        assertThat(actual.size()).isEqualTo(expected.size());
        assertThat(actual.equals(expected)).as("the same results").isTrue();
        assertThat(files("outbox-")).isEmpty();
    }

    /** Each partition gets a view in each second, up to five seconds out of order but within its minute. */
    private void send(int moreMinutes) throws Exception {
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        for (int i = 0; i < moreMinutes; i++) {
            long start = minutes.size() * 60_000L;
            Map<String, Long> views = new HashMap<>();
            minutes.add(views);
            for (int view = 0; view < 60 * PARTITIONS; view++) {
                long millis = Math.min(view / PARTITIONS * 1000 + random.nextInt(5000), 59_999);
                String page = "/page" + random.nextInt(PAGES);
                views.merge(page, 1L, Long::sum);
                records.add(new ProducerRecord<>(in, view % PARTITIONS, start + millis, null, page));
            }
        }
        broker.send(records);
    }

    /** The last minute stays open. */
    private List<String> expected() {
        List<String> results = new ArrayList<>();
        for (int minute = 0; minute < minutes.size() - 1; minute++) {
            Instant start = Instant.ofEpochSecond(minute * 60L);
            minutes.get(minute).forEach((page, views) -> results.add(page + " " + start + " " + views));
        }
        return results.stream().sorted().toList();
    }

    /** How far the output has been written, with what is not committed. */
    private long end() throws Exception {
        var latest = Map.of(
                new TopicPartition(out, 0), OffsetSpec.latest(), new TopicPartition(out, 1), OffsetSpec.latest());
        return broker.admin.listOffsets(latest).all().get().values().stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    private void start() throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KafkaService.class.getName(),
                        broker.address(),
                        in,
                        out,
                        folder.resolve("ck").toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(process.isAlive()).as(this::log).isTrue();
            Thread.sleep(2);
        }
    }

    private String log() {
        try {
            return "the service is alive. It printed: " + Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> files(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve("ck")))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith(prefix))
                    .toList();
        }
    }
}
