package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.kafka.broker.Broker;
import io.mullion.table.resume.StopSignal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class KafkaTest {
    private static final String COUNT = " --key k --window tumbling:10s --agg count";
    private static final String LIVE = COUNT + " --out-of-order 0s";
    private static Broker broker;
    private final Workspace here;

    KafkaTest(@TempDir Path folder) {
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

    private List<String> results(String topic, String flags) {
        return Shorthand.results(here.run(broker.url(topic) + flags).rows());
    }

    @Test
    void untilEndReadsATopicLikeAFile() throws Exception {
        String topic = broker.newTopic(3);
        broker.send(topic, 0, "a@25 a@1");
        broker.send(topic, 2, "b@3 a@2");
        broker.send(List.of(new ProducerRecord<>(topic, 0, "a", null)));

        Outcome byRecordTime = here.run(broker.url(topic) + COUNT + " --until-end");
        assertThat(Shorthand.results(byRecordTime.rows())).containsExactly("a 0-10 2", "b 0-10 1", "a 20-30 1");
        assertThat(byRecordTime.err()).contains("5 rows read", "1 tombstone");
        assertThat(results(topic, COUNT + " --until-end --time t")).isEqualTo(Shorthand.results(byRecordTime.rows()));
        assertThat(results(topic, " --key k --window batch:2/5s --agg count --until-end"))
                .containsExactly("a 1-6 2", "b 3-8 1", "a 25-30 1");
        assertThat(results(topic, COUNT + " --until-end --from latest")).isEmpty();
    }

    private static ProducerRecord<String, String> valued(
            String topic, int partition, String key, int second, int value) {
        return new ProducerRecord<>(
                topic,
                partition,
                key,
                "{\"t\":\"" + Instant.ofEpochSecond(second) + "\",\"k\":\"" + key + "\",\"v\":" + value + "}");
    }

    @Test
    void expressionsWorkAcrossPartitionsAndResumedRuns() throws Exception {
        String topic = broker.newTopic(2);
        String flags = " --time t --let who=upper(k) --let twice=v*2 --filter v>1 --key who --window tumbling:10s"
                + " --agg mean=sum(twice)/count(*) --having mean>5";
        String once = broker.url(topic) + flags + " --once --out-of-order 0s" + Workspace.CHECKPOINTS;
        broker.send(List.of(
                valued(topic, 0, "a", 1, 2),
                valued(topic, 0, "b", 2, 2),
                valued(topic, 1, "a", 3, 1),
                valued(topic, 1, "a", 4, 3)));
        assertThat(here.run(once).rows()).isEmpty();

        broker.send(List.of(
                valued(topic, 0, "a", 5, 7),
                valued(topic, 0, "c", 11, 4),
                valued(topic, 1, "b", 6, 0),
                valued(topic, 1, "c", 12, 5)));
        Outcome second = here.run(once);
        assertThat(Shorthand.results(second.rows())).containsExactly("A 0-10 8");
        assertThat(second.err()).contains("8 rows read", "--filter left out 2 rows.", "--having left out 1 result.");
        assertThat(results(topic, flags + " --until-end")).containsExactly("A 0-10 8", "C 10-20 9");
    }

    @Test
    void trailingWindowsWaitForEachPartitionAndGoOnInTheNextRun() throws Exception {
        String topic = broker.newTopic(2);
        String flags = broker.url(topic) + " --key k --window trailing:10s --keep v --agg sum:v";
        String once = flags + " --time t --once --out-of-order 0s" + Workspace.CHECKPOINTS;
        broker.send(List.of(valued(topic, 0, "a", 1, 1), valued(topic, 0, "a", 5, 4), valued(topic, 1, "a", 3, 2)));
        assertThat(here.run(once).rows()).containsExactly("a,1970-01-01T00:00:01Z,1,1");

        broker.send(List.of(valued(topic, 0, "a", 14, 16), valued(topic, 1, "a", 12, 8)));

        assertThat(here.run(once).lines()).containsExactly("a,1970-01-01T00:00:03Z,2,3", "a,1970-01-01T00:00:05Z,4,7");
        assertThat(here.run(flags + " --time t --until-end").rows())
                .endsWith("a,1970-01-01T00:00:12Z,8,14", "a,1970-01-01T00:00:14Z,16,28");
    }

    @Test
    void aTrailingWindowCanGoByTheRecordsTimes() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, 0, "a@5 a@1");

        assertThat(here.run(broker.url(topic) + " --key k --window trailing:10s --agg count --until-end")
                        .lines())
                .containsExactly("k,time,count", "a,1970-01-01T00:00:01Z,1", "a,1970-01-01T00:00:05Z,2");
    }

    @Test
    void eachRecordIsALineOfALog() throws Exception {
        String topic = broker.newTopic(1);
        String flags = broker.url(topic) + " --time t --key level --window calendar:year --agg count";
        String pattern = " --pattern ^(?<t>.{15})\\s(?<level>[A-Z]+) --year 2023 --skip-unmatched";
        String once = pattern + " --once --out-of-order 0s" + Workspace.CHECKPOINTS;
        broker.send(List.of(
                new ProducerRecord<>(topic, "Dec 31 10:00:00 ERROR lost\n\tat a.B\n"),
                new ProducerRecord<>(topic, "banner")));
        here.run(flags + " --until-end").failsWith(1, "looks like a log", "--pattern");
        assertThat(here.run(flags + once).rows()).isEmpty();

        broker.send(
                List.of(new ProducerRecord<>(topic, "Jan  1 10:00:00 INFO found"), new ProducerRecord<>(topic, "")));
        Outcome second = here.run(flags + once);
        assertThat(second.out()).contains("ERROR,2023-01-01T00:00:00Z,2024-01-01T00:00:00Z,1");
        assertThat(second.err())
                .contains("2 rows read", "Skipped 2 unmatched lines.")
                .doesNotContain("late");
    }

    @Test
    void aMisspelledFieldStopsTheRunUnlessItIsSaidToBeRare() throws Exception {
        String topic = broker.newTopic(1);
        String flags = broker.url(topic) + " --key rare --window global --agg count --until-end";
        broker.send(topic, 0, "a@1");
        here.run(flags).failsWith(2, "No row has the field \"rare\"");
        broker.send(topic, 0, "a@1 ".repeat(100));
        broker.send(List.of(new ProducerRecord<>(topic, "{\"rare\":\"x\"}")));
        here.run(flags).failsWith(2, "add --sparse");
        assertThat(here.run(flags + " --sparse").rows()).containsExactly(",101", "x,1");
    }

    @Test
    void onlyCommittedRecordsCount() throws Exception {
        String topic = broker.newTopic(1);
        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            for (String row : List.of("a@1", "x@2", "a@3", "x@4")) {
                producer.beginTransaction();
                producer.send(Broker.record(topic, 0, row)).get();
                if (row.startsWith("a")) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
            producer.beginTransaction();
            producer.send(Broker.record(topic, 0, "x@5")).get();

            assertThat(results(topic, COUNT + " --until-end")).containsExactly("a 0-10 2");
        }
    }

    @Test
    void aPartitionWithABacklogLosesNothingHoweverShortTheIdleTime() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(topic, 0, "a@100000");
        broker.send(IntStream.range(0, 3000)
                .mapToObj(i -> Broker.record(topic, 1, "b@" + i))
                .toList());
        Files.writeString(here.path("slow"), "max.poll.records=20");

        try (var run = new Running(here, broker.url(topic) + LIVE + " --idle 1ms --kafka-config @slow")) {
            run.awaitResult("b 2990-3000 10");
            assertThat(run.stop().err()).contains("3,001 rows read").doesNotContain("late");
        }
    }

    @Test
    void aLaggingPartitionHoldsTheWatermarkAndAnEmptyOrNewOneIsNoObstacle() throws Exception {
        String topic = broker.newTopic(3);
        broker.send(topic, 0, "a@1 a@500");
        broker.send(topic, 1, "b@2 b@11");
        try (var run = new Running(here, broker.url(topic) + LIVE)) {
            run.awaitResult("b 0-10 1");
            broker.send(topic, 1, "b@12 b@21");
            run.awaitResult("b 10-20 2");

            broker.grow(topic, 4);
            try (var fresh = broker.producer(Map.of())) {
                fresh.send(Broker.record(topic, 3, "c@25")).get();
                fresh.send(Broker.record(topic, 3, "c@40")).get();
            }
            broker.send(topic, 1, "b@40");
            run.awaitResult("c 20-30 1");

            Outcome outcome = run.stop();
            assertThat(outcome.status()).isEqualTo(130);
            assertThat(outcome.err()).contains("9 rows read, 5 results").doesNotContain("late");
        }
    }

    @Test
    void anOpenTransactionKeepsItsPartitionFromGoingIdle() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(topic, 0, "a@1 a@500");
        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(Broker.record(topic, 1, "a@2")).get();
            try (var run = new Running(here, broker.url(topic) + LIVE + " --idle 100ms")) {
                Thread.sleep(2000);
                producer.commitTransaction();
                run.await(() -> !run.results().isEmpty());
                assertThat(run.results()).startsWith("a 0-10 2");
            }
        }
    }

    @Test
    void whenAllIsSilentTheLastWindowFires() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(topic, 0, "a@8 a@9");
        try (var run = new Running(here, broker.url(topic) + LIVE + " --idle 200ms")) {
            run.awaitResult("a 0-10 2");
        }
    }

    @Test
    void resultsGoToATopicAsJsonByTheirKey() throws Exception {
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines("a@1 b@2 a@3"));
        for (String more : List.of("", Workspace.CHECKPOINTS)) {
            String out = broker.newTopic(2);
            String flags =
                    "@in.csv " + Shorthand.COLUMNS + " --window global --agg count --output " + broker.url(out) + more;
            assertThat(here.run(flags).lines()).isEmpty();
            if (!more.isEmpty()) {
                assertThat(here.run(flags).err()).startsWith("Nothing to do");
            }
            assertThat(broker.read(out))
                    .containsExactlyInAnyOrder("a {\"k\":\"a\",\"count\":2}", "b {\"k\":\"b\",\"count\":1}");
        }
    }

    @Test
    void aResumedRunRemembersTheCurrency() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(List.of(new ProducerRecord<>(topic, "{\"v\":\"$1\"}")));
        String flags = broker.url(topic) + " --processing-time --window count:1 --agg sum:v --output @out";
        here.run(flags + " --json-root data").failsWith(2, "--json-root does not apply");
        try (var run = new Running(here, flags + " --checkpoint-every 10ms" + Workspace.CHECKPOINTS)) {
            run.await(() -> here.bytes("out").lines().count() == 2);
            assertThat(run.stop().err()).contains("Stopped after 1 row");
        }
        broker.send(List.of(new ProducerRecord<>(topic, "{\"v\":\"€1\"}")));
        here.run(flags + Workspace.CHECKPOINTS).failsWithAfterResume(1, "offset 1", "\"€\"", "\"$\"");
    }

    @Test
    void aResumedRunGoesOnAtItsOffsetsAndPastABadRecord() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, 0, "x@0");
        String flags = broker.url(topic) + LIVE + " --from latest --output @out --checkpoint-every 10ms"
                + Workspace.CHECKPOINTS;
        try (var run = new Running(here, flags)) {
            run.await(() -> here.newest() > 0);
            broker.send(topic, 0, "a@1 a@11");
            run.await(() -> here.bytes("out").contains("a,"));
            assertThat(run.stop().err()).contains("Stopped after 2 rows");
        }
        broker.send(List.of(new ProducerRecord<>(topic, "not JSON")));
        broker.send(topic, 0, "a@12 a@21");
        here.run(flags).failsWithAfterResume(1, "partition 0", "offset 3", "--bad-rows");

        try (var run = new Running(here, flags + " --bad-rows @bad")) {
            run.await(() -> here.bytes("out").lines().count() == 3);
            assertThat(run.stop().err()).contains("5 rows read");
        }
        assertThat(Shorthand.results(here.bytes("out").lines().skip(1).toList()))
                .containsExactly("a 0-10 1", "a 10-20 2");
        assertThat(here.bytes("bad")).hasLineCount(2).contains("offset 3", "not JSON");
    }

    @Test
    void aSortedRunResumesWithTheEndsThatItBeganWith() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(IntStream.range(0, 400)
                .mapToObj(i -> Broker.record(topic, i % 2, "k" + i % 7 + "@" + i / 3))
                .toList());
        String flags = broker.url(topic) + " --key k --window count:3 --agg last:t --until-end --output @out";
        Workspace.Unbroken unbroken = here.unbroken(flags);

        StopSignal afterSomeResults = () -> Files.exists(here.path("out"));
        assertThat(here.run(flags + Workspace.CHECKPOINTS, afterSomeResults).err())
                .contains("in order of time");
        broker.send(topic, 0, "k1@0");
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
    }

    @Test
    void lostOffsetsAndAnotherTopicOfTheSameNameAreRefused() throws Exception {
        String topic = broker.newTopic(1);
        String flags = broker.url(topic) + LIVE + Workspace.CHECKPOINTS;
        assertThat(here.run(flags, () -> true).status()).isEqualTo(130);
        broker.send(topic, 0, "a@1 a@2");
        broker.deleteBefore(topic, 0, 1);
        here.run(flags).failsWithAfterResume(1, "offset 0 of partition 0", "retention", "Delete");

        broker.admin.deleteTopics(List.of(topic)).all().get();
        broker.create(topic, 1);
        here.run(flags).failsWith(1, "deleted and created again");
    }

    @Test
    void inspectNamesThePartitionThatHoldsTheWatermarkBack() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(topic, 0, "a@1 a@50");
        broker.send(topic, 1, "b@2 b@15");
        try (var run =
                new Running(here, broker.url(topic) + LIVE + " --checkpoint-every 10ms" + Workspace.CHECKPOINTS)) {
            run.awaitResult("b 0-10 1");
            run.await(() -> here.command("inspect @ck").out().contains("4 rows so far"));
            assertThat(here.command("inspect @ck").out())
                    .contains("1970-01-01T00:00:14.999Z, held back by partition 1.")
                    .containsPattern("0 +2 +1970-01-01T00:00:49.999Z\n");
            run.stop();
        }
    }

    @Test
    void explainReadsATopicToItsEndAndMeasuresEachPartitionAlone() throws Exception {
        String topic = broker.newTopic(2);
        broker.send(topic, 0, "a@100 a@97");
        broker.send(topic, 1, "b@1 b@2");
        assertThat(here.command("explain " + broker.url(topic) + COUNT).out())
                .contains("1 of 4 rows (25.0%) is behind an earlier row of its partition, by at most 3 s.");
    }

    @Test
    void aMissingTopicIsNamed() {
        here.run(broker.url("absent") + LIVE).failsWith(1, "/absent: there is no such topic");
    }

    @Test
    void aMissingOutputAndABrokerThatIsNotThereAreNamed() throws Exception {
        here.run(broker.url(broker.newTopic(1)) + LIVE + " --output " + broker.url("absent"))
                .failsWith(1, "/absent: there is no such topic");
        here.run("kafka://127.0.0.1:" + Broker.freePort() + "/t" + LIVE).failsWith(1, "no broker answers");
    }

    @Test
    void saslWorksAndNoSecretIsPrinted() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, 0, "a@1");
        Function<String, Outcome> with = password -> {
            try {
                Files.writeString(
                        here.path("sasl"),
                        "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config="
                                + Broker.login("username=\"ann\" password=" + password));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return here.run(
                    "kafka://127.0.0.1:" + broker.saslPort + "/" + topic + COUNT + " --until-end --kafka-config @sasl");
        };
        assertThat(with.apply('"' + Broker.PASSWORD + '"').rows()).hasSize(1);
        Outcome wrong = with.apply("\"horse\"");
        wrong.failsWith(1, "Authentication failed", "--kafka-config");
        // Without its quotes, the client's parser would show the second word.
        Outcome unquoted = with.apply(Broker.PASSWORD);
        unquoted.failsWith(2, "***", "--kafka-config");
        Outcome inTheAddress = here.run("kafka://ann:horse@127.0.0.1:1/t" + LIVE);
        inTheAddress.failsWith(2, "--kafka-config");
        assertThat(wrong.err() + unquoted.err() + inTheAddress.err()).doesNotContain("s3cret", "horse", "battery");
    }

    @Test
    void flagsThatCannotWorkAreRefused() {
        String url = broker.url("t");
        here.run(url + COUNT).failsWith(2, "--out-of-order", "--processing-time", "--until-end");
        here.run(url + LIVE + " --output " + url).failsWith(2, "also the input");
        here.run(url + LIVE + " --from now").failsWith(2, "earliest or latest");
        here.run(url + LIVE + " --kafka-config @absent").failsWith(2, "no such file");
        here.run("kafka://127.0.0.1/t" + LIVE).failsWith(2, "kafka://HOST:PORT/TOPIC");
        here.run("- --time t" + LIVE + " --until-end").failsWith(2, "is for a kafka:// input");
    }
}
