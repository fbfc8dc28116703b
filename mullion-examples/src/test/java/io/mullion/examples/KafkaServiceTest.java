package io.mullion.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.JobFailedException;
import io.mullion.JobStats;
import io.mullion.cli.BorrowedBroker;
import io.mullion.examples.KafkaService.Views;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(120)
class KafkaServiceTest {
    private static final Duration NEVER = Duration.ofDays(1);
    private static BorrowedBroker broker;

    private final Random random = new Random(1);
    private final List<ProducerRecord<String, String>> sent = new ArrayList<>();
    private final List<Views> results = new ArrayList<>();
    private String topic;

    @TempDir
    Path checkpoints;

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        broker = new BorrowedBroker(folder);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void aStopAndAResumeLoseAndDoubleNothing() throws Exception {
        topic = broker.newTopic(3);
        send(0, 0, 1000);
        send(1, 0, 330);
        send(2, 0, 700);
        runThrough(4, NEVER);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 4));

        send(0, 1000, 1230);
        send(1, 330, 1230);
        send(2, 700, 1230);
        runThrough(19, NEVER);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 19));
    }

    @Test
    void aFailureRepeatsResultsButChangesNone() throws Exception {
        topic = broker.newTopic(2);
        send(0, 0, 150);
        send(1, 0, 150);
        runThrough(1, NEVER);

        send(0, 150, 630);
        send(1, 150, 630);
        assertThatThrownBy(() -> new KafkaService(broker.address(), topic, NEVER).run(checkpoints, views -> {
                    results.add(views);
                    if (views.minute().equals(minute(6))) {
                        throw new IllegalStateException("The sink is down");
                    }
                }))
                .isInstanceOf(JobFailedException.class);

        runThrough(9, NEVER);
        assertThat(results)
                .hasSameElementsAs(expected(0, 9))
                .hasSizeGreaterThan(expected(0, 9).size());
    }

    @Test
    void anEmptyPartitionIsPassedOverButOneWithABacklogIsNot() throws Exception {
        topic = broker.newTopic(3);
        send(0, 0, 3030);
        send(1, 0, 3030);
        JobStats stats = runThrough(49, Duration.ZERO);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 49));
        assertThat(stats.lateElements()).isZero();
    }

    @Test
    void aPartitionThatIsAddedMeanwhileIsReadFromItsStart() throws Exception {
        topic = broker.newTopic(1);
        send(0, 0, 90);
        // The first partition stands still, so only the new one can end minute 2, once the first counts as quiet.
        var service = new KafkaService(broker.address(), topic, Duration.ofSeconds(2));
        service.run(checkpoints, views -> {
            if (results.isEmpty()) {
                broker.grow(topic, 2);
                send(1, 90, 210);
            }
            results.add(views);
            if (views.minute().equals(minute(2))) {
                service.stop();
            }
        });
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 2));
    }

    @Test
    void retentionMayRemoveAllThatWasReadWithTheMarkerOfItsTransaction() throws Exception {
        topic = broker.newTopic(2);
        broker.beginWith(views(0, 0, 90)).close();
        send(1, 0, 150);
        // Minute 1 ends only when the first partition is quiet, and so has been read past its marker.
        runThrough(1, Duration.ZERO);
        broker.deleteAll(topic, 0);
        send(0, 150, 270);
        runThrough(3, Duration.ZERO);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 3));
    }

    @Test
    void anOpenTransactionIsNoSilence() throws Exception {
        topic = broker.newTopic(2);
        send(0, 0, 330);
        var transaction = broker.beginWith(views(1, 0, 330));
        var run = new FutureTask<>(() -> runThrough(4, Duration.ZERO));
        new Thread(run).start();
        Thread.sleep(3000);
        transaction.close();
        assertThat(run.get().lateElements()).isZero();
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 4));
    }

    @Test
    void aWrongClockMakesNothingLate() throws Exception {
        topic = broker.newTopic(1);
        send(0, 0, 90);
        broker.send(List.of(new ProducerRecord<>(topic, 0, 3_000_000L, null, "/future")));
        runThrough(0, NEVER);
        send(0, 90, 210);
        assertThat(runThrough(2, NEVER).lateElements()).isZero();
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 2));
    }

    @Test
    void aResumeRemembersHowFarEachPartitionsTimeHadCome() throws Exception {
        topic = broker.newTopic(2);
        send(0, 0, 210);
        send(1, 0, 90);
        runThrough(0, NEVER);
        runThrough(2, Duration.ZERO);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(0, 2));
    }

    @Test
    void aStopEndsTheWaitForABrokerThatDoesNotAnswer() throws Exception {
        try (var mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            var service = new KafkaService("127.0.0.1:" + mute.getLocalPort(), "views", NEVER);
            CompletableFuture.delayedExecutor(2, SECONDS).execute(service::stop);
            // A wait that ran its course would throw.
            assertThat(service.run(checkpoints, results::add).elements()).isZero();
        }
    }

    @Test
    void aMissingTopicIsNamed() {
        assertThatThrownBy(() -> new KafkaService(broker.address(), "missing", NEVER).run(checkpoints, results::add))
                .hasMessageContaining("There is no topic missing");
    }

    @Test
    void theProgramTakesALastCheckpointOnSigterm() throws Exception {
        topic = broker.newTopic(1);
        send(0, 0, 90);
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        KafkaService.class.getName(),
                        broker.address(),
                        topic,
                        checkpoints.toString())
                .redirectErrorStream(true)
                .start();
        // A read from a pipe cannot be interrupted.
        CompletableFuture.delayedExecutor(100, SECONDS).execute(process::destroyForcibly);
        try {
            var output = process.inputReader(UTF_8);
            List<String> lines = new ArrayList<>(List.of(output.readLine()));
            process.toHandle().destroy();
            output.lines().forEach(lines::add);
            assertThat(lines.remove(lines.size() - 1))
                    .isEqualTo("Stopped. Records so far: " + sent.size() + ", late: 0");
            assertThat(lines)
                    .containsExactlyInAnyOrderElementsOf(
                            expected(0, 0).stream().map(Views::toString).toList());
        } finally {
            process.destroyForcibly().waitFor();
        }

        send(0, 90, 150);
        runThrough(1, NEVER);
        assertThat(results).containsExactlyInAnyOrderElementsOf(expected(1, 1));
    }

    /** Runs the service until a minute has fired. */
    private JobStats runThrough(int last, Duration quietAfter) throws InterruptedException {
        var service = new KafkaService(broker.address(), topic, quietAfter);
        return service.run(checkpoints, views -> {
            results.add(views);
            if (views.minute().equals(minute(last))) {
                service.stop();
            }
        });
    }

    /** Sends a view for each second, up to five seconds out of order. */
    private void send(int partition, int from, int to) throws Exception {
        broker.send(views(partition, from, to));
    }

    private List<ProducerRecord<String, String>> views(int partition, int from, int to) {
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        for (long second = from; second < to; second++) {
            long time = second * 1000 + random.nextInt(5000);
            records.add(new ProducerRecord<>(topic, partition, time, null, "/page" + random.nextInt(3)));
        }
        sent.addAll(records);
        return records;
    }

    private List<Views> expected(int first, int last) {
        List<Views> expected = new ArrayList<>();
        for (int m = first; m <= last; m++) {
            long number = m;
            Map<String, Long> counts = sent.stream()
                    .filter(record -> record.timestamp() / 60_000 == number)
                    .collect(groupingBy(ProducerRecord::value, counting()));
            counts.forEach((page, count) -> expected.add(new Views(page, minute(number), count)));
        }
        return expected;
    }

    private static Instant minute(long number) {
        return Instant.ofEpochSecond(number * 60);
    }
}
