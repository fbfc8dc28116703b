package io.mullion.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.kafka.broker.Broker;
import io.mullion.table.error.Text;
import io.mullion.table.resume.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From one topic to another, while the command is killed and the broker is restarted. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 400, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaFaultTest {
    private static final int KEYS = 30;
    private static Broker broker;
    private final Workspace here;
    private final String in;
    private final String out;
    private final String flags;
    private int seconds;

    KafkaFaultTest(@TempDir Path folder) throws Exception {
        here = new Workspace(folder);
        in = broker.newTopic(3);
        out = broker.newTopic(2);
        flags = broker.url(in) + " --key k --window tumbling:2s --agg count --out-of-order 0s --output "
                + broker.url(out);
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        broker = new Broker(folder);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    /** Each key gets a row in each second, so each window counts 2. */
    private void produce(int moreSeconds) throws Exception {
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        for (int end = seconds + moreSeconds; seconds < end; seconds++) {
            for (int key = 0; key < KEYS; key++) {
                records.add(Broker.record(in, key % 3, "k" + key + "@" + seconds));
            }
        }
        broker.send(records);
    }

    /** The windows that the last second has closed. */
    private List<String> expected() {
        List<String> results = new ArrayList<>();
        for (int start = 0; start + 2 < seconds; start += 2) {
            for (int key = 0; key < KEYS; key++) {
                results.add("k%d {\"k\":\"k%d\",\"window_start\":\"%s\",\"window_end\":\"%s\",\"count\":2}"
                        .formatted(key, key, Instant.ofEpochSecond(start), Instant.ofEpochSecond(start + 2)));
            }
        }
        return results.stream().sorted().toList();
    }

    private void assertEndsWithEachResultOnce(Running run) throws Exception {
        List<String> expected = expected();
        run.await(() -> new HashSet<>(broker.read(out)).size() >= expected.size());
        assertThat(run.stop().err())
                .contains(Text.count((long) seconds * KEYS, "row") + " read")
                .doesNotContain("late");
        List<String> actual = broker.read(out).stream().sorted().toList();
        assertThat(actual.size()).isEqualTo(expected.size());
        assertThat(actual.equals(expected)).as("the same results").isTrue();
    }

    private List<Path> outboxes() throws IOException {
        try (Stream<Path> files = Files.list(here.path("ck"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("outbox-"))
                    .toList();
        }
    }

    /** Whether the newest checkpoint counts results that are still in their outbox. */
    private boolean isBetweenCheckpointAndCommit() throws IOException {
        String checkpoint = here.bytes("ck/checkpoint-" + here.newest());
        for (Path outbox : outboxes()) {
            if (checkpoint.contains(Fingerprint.of(outbox.toString(), Long.MAX_VALUE, () -> false)
                    .text())) {
                return true;
            }
        }
        return false;
    }

    @Test
    void eachResultArrivesOnceAcrossKills() throws Exception {
        var random = new Random(7);
        String checkpointed = flags + Workspace.CHECKPOINTS + " --checkpoint-every 100ms";
        int between = 0;
        for (int kills = 0; kills < 8 || between < 3; kills++) {
            produce(600);
            long before = here.newest();
            try (var command = new Command(here, checkpointed)) {
                command.await(() -> here.newest() > before + (before == 0 ? 1 : 0));
                Thread.sleep(kills % 2 == 0 ? random.nextInt(20) : random.nextInt(600));
                assertThat(command.kill().err()).doesNotContain("mullion: ");
            }
            between += isBetweenCheckpointAndCommit() ? 1 : 0;
        }
        try (var run = new Running(here, checkpointed)) {
            assertEndsWithEachResultOnce(run);
        }
    }

    @Test
    void resultsThatWereCommittedJustBeforeACrashAreNotSentAgain() throws Exception {
        String checkpointed = flags + Workspace.CHECKPOINTS + " --checkpoint-every 1h";
        produce(2001);
        try (var run = new Running(here, checkpointed)) {
            run.await(() -> here.newest() > 0 && !outboxes().isEmpty());
            // The link keeps the outbox that the run deletes after its commit.
            Files.createLink(here.path("kept"), here.path("ck/outbox-0"));
            assertThat(broker.read(out)).isEmpty();
            run.stop();
        }
        assertThat(broker.read(out)).isNotEmpty();
        Files.move(here.path("kept"), here.path("ck/outbox-0"));
        assertThat(isBetweenCheckpointAndCommit()).isTrue();
        try (var run = new Running(here, checkpointed.replace("1h", "100ms"))) {
            assertEndsWithEachResultOnce(run);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", Workspace.CHECKPOINTS + " --checkpoint-every 3s"})
    void aRestartOfTheBrokerIsRiddenOut(String more) throws Exception {
        produce(101);
        try (var run = new Running(here, flags + more)) {
            run.await(() -> !broker.read(out).isEmpty());
            produce(100);
            broker.stop();
            run.await(() -> run.err().contains("does not answer"));
            broker.start();
            produce(100);
            run.await(() -> run.err().contains("answers again"));
            assertEndsWithEachResultOnce(run);
        }
    }

    @Test
    void anOutageBeforeTheFirstResultsAreSentIsAnnounced() throws Exception {
        produce(101);
        try (var run = new Running(here, flags + Workspace.CHECKPOINTS + " --checkpoint-every 6s")) {
            run.await(() -> here.newest() > 0 && !outboxes().isEmpty());
            broker.stop();
            try {
                run.await(() -> run.err().contains(out + " does not answer"));
            } finally {
                broker.start();
            }
            assertEndsWithEachResultOnce(run);
        }
    }

    /** Returns flags that follow a file, which no outage touches, and in which one window has closed. */
    private String followingAFile() throws IOException {
        Files.writeString(here.path("log"), "k,t\na,2024-01-01\na,2024-01-02\n");
        return flags.replace(broker.url(in), "@log --follow --time t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", Workspace.CHECKPOINTS + " --checkpoint-every 100ms"})
    void aDeletedOutputIsAnErrorAndNoOutage(String more) throws Exception {
        produce(3);
        try (var run = new Running(here, flags + more)) {
            run.await(() -> broker.read(out).size() == KEYS);
            broker.admin.deleteTopics(List.of(out)).all().get();
            run.await(() -> !broker.admin.listTopics().names().get().contains(out));
            produce(2);
            run.outcome().failsWith(1, out + ": there is no such topic");
        }
    }

    @Test
    void resultsThatWaitForABrokerAreAnnouncedAndSoIsTheirLoss() throws Exception {
        try (var run = new Running(here, followingAFile())) {
            run.await(() -> !broker.read(out).isEmpty());
            broker.stop();
            try {
                Files.writeString(here.path("log"), "a,2024-01-03\n", APPEND);
                run.await(() -> run.err().contains("does not answer"));
                Outcome outcome = run.stop();
                assertThat(outcome.status()).isEqualTo(1);
                assertThat(outcome.err()).contains("Some results did not reach");
            } finally {
                broker.start();
            }
        }
    }

    @Test
    void aBrokerWhoseNameIsGoneWhileItIsDownIsWaitedFor() throws Exception {
        String known = "127.0.0.1 localhost broker.test\n";
        Files.writeString(here.path("hosts"), known);
        String names = "-Djdk.net.hosts.file=" + here.path("hosts")
                + " -Dsun.net.inetaddr.ttl=0 -Dsun.net.inetaddr.negative.ttl=0";
        String named = flags.replace("127.0.0.1", "broker.test") + Workspace.CHECKPOINTS + " --checkpoint-every 5s";
        produce(3);
        try (var command = new Command(here, List.of(), names, named)) {
            // The first checkpoint pins the start, and the second counts these results.
            command.await(() -> here.newest() > 0 && !outboxes().isEmpty());
            broker.stop();
            try {
                Files.writeString(here.path("hosts"), "");
                Thread.sleep(30_000);
                Files.writeString(here.path("hosts"), known);
            } finally {
                broker.start();
            }
            command.await(() -> broker.read(out).size() >= KEYS);
            assertThat(command.kill().err()).contains("does not answer").doesNotContain("mullion: ");
        }
        assertThat(broker.read(out)).containsExactlyInAnyOrderElementsOf(expected());
    }
}
