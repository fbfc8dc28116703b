package io.mullion.examples;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.mullion.Input;
import io.mullion.JobOptions;
import io.mullion.JobStats;
import io.mullion.LiveJob;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.functions.Callback;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Counts views by page and minute from a Kafka topic. A record's value is the page, and its timestamp is the time.
 *
 * <p><b>Delivery.</b> The offsets are in the checkpoint with the windows, and not in a consumer group, so each record
 * counts exactly once, whatever stops the service. Results are only at least once: after a crash, those since the last
 * checkpoint come again. Store them by page and minute, so that a repeat overwrites. A repeat can differ if records are
 * late, since that depends on how the partitions were read. Late records are in no result, and are counted.
 *
 * <p><b>Time.</b> Partitions are read at different speeds, so the slowest sets the watermark. One that has been read to
 * its end and has stayed quiet is passed over, and what it gives afterwards may be late. The newest minute stays open
 * until later records come. {@link PartitionProgress} has the bounds on disorder and on wrong clocks.
 *
 * <p>One instance reads the whole topic. If the brokers stay away for a minute, it may fail: start it again.
 */
public final class KafkaService {
    record Views(String page, Instant minute, long count) {}

    private final String servers;
    private final String topic;
    private final Duration quietAfter;
    private final Map<TopicPartition, PartitionProgress> partitions = new HashMap<>();
    private volatile boolean stopping;
    private volatile Runnable wakeUp = () -> {};

    KafkaService(String servers, String topic, Duration quietAfter) {
        this.servers = servers;
        this.topic = topic;
        this.quietAfter = quietAfter;
    }

    /** Goes on from the newest checkpoint in the folder until {@link #stop}. The sink runs on the job's thread. */
    JobStats run(Path checkpoints, Callback<Views> sink) throws InterruptedException {
        var pipeline = Pipeline.create();
        Input<String> pages = pipeline.input("pages");
        pages.keyBy(page -> page)
                .window(TumblingEventTimeWindows.of(ofMinutes(1)))
                .aggregate(Aggregates.count())
                .firings()
                .map(f -> new Views(f.key(), Instant.ofEpochMilli(f.window().getStart()), f.value()))
                .forEach(sink);

        try (var admin = Admin.create(Map.of("bootstrap.servers", servers));
                var consumer = connect()) {
            wakeUp = consumer::wakeup;
            // Checkpoints come every ten seconds. A sink that buffers must flush in LiveOptions.withBeforeCheckpoint.
            LiveJob job = pipeline.startLive(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(checkpoints)));
            try (job) {
                feed(job, pages, consumer, admin);
            } // Closing works off the queue and takes a last checkpoint, in which open windows stay open.
            return job.stats();
        }
    }

    /** Makes {@link #run} return soon, also while the brokers are away. Any thread may call it. */
    void stop() {
        stopping = true;
        wakeUp.run();
    }

    private void feed(LiveJob job, Input<String> pages, KafkaConsumer<String, String> consumer, Admin admin)
            throws InterruptedException {
        try {
            while (!stopping) {
                assignNewPartitions(consumer, job.position());
                ConsumerRecords<String, String> records = consumer.poll(ofMillis(200));
                for (var partition : partitions.entrySet()) {
                    PartitionProgress progress = partition.getValue();
                    for (var record : records.records(partition.getKey())) {
                        String page = Objects.requireNonNullElse(record.value(), "(none)");
                        progress.heard(page, record.timestamp());
                        job.push(pages, page, record.timestamp(), progress.at(record.offset() + 1));
                    }
                    // Transactions' markers have offsets too. A position before one would not survive its retention.
                    var next = records.nextOffsets().get(partition.getKey());
                    if (next != null) {
                        job.advancePosition(progress.at(next.offset()));
                    }
                }
                findQuietPartitions(consumer, admin);
                job.advanceWatermark(pages, watermark());
            }
        } catch (WakeupException stopped) {
            // All that was polled has been pushed.
        }
    }

    private KafkaConsumer<String, String> connect() {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                servers,
                "isolation.level",
                "read_committed",
                // If retention has removed records that we have not read, fail rather than skip them.
                "auto.offset.reset",
                "none",
                "allow.auto.create.topics",
                false,
                // Notice a new partition soon, before time has passed its first records.
                "metadata.max.age.ms",
                1000);
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }

    private void assignNewPartitions(KafkaConsumer<?, ?> consumer, Map<String, String> stored) {
        var existing = consumer.partitionsFor(topic);
        if (existing.isEmpty()) {
            throw new IllegalStateException("There is no topic " + topic + " at " + servers + ". Create it first.");
        }
        for (var info : existing) {
            var partition = new TopicPartition(topic, info.partition());
            if (!partitions.containsKey(partition)) {
                var progress = new PartitionProgress(partition, stored);
                partitions.put(partition, progress);
                consumer.assign(partitions.keySet());
                progress.resumeAt()
                        .ifPresentOrElse(
                                offset -> consumer.seek(partition, offset),
                                () -> consumer.seekToBeginning(List.of(partition)));
            }
        }
    }

    /** The consumer's own end offsets stop before an open transaction, which is no silence, so this asks for the real ones. */
    private void findQuietPartitions(KafkaConsumer<?, ?> consumer, Admin admin) throws InterruptedException {
        Map<TopicPartition, OffsetSpec> silent = new HashMap<>();
        partitions.forEach((partition, progress) -> {
            if (progress.isSilentFor(quietAfter)) {
                silent.put(partition, OffsetSpec.latest());
            }
        });
        if (silent.isEmpty()) {
            return;
        }
        var ends = admin.listOffsets(silent, new ListOffsetsOptions().timeoutMs(2000));
        for (TopicPartition partition : silent.keySet()) {
            PartitionProgress progress = Objects.requireNonNull(partitions.get(partition));
            try {
                long end = ends.partitionResult(partition).get().offset();
                progress.setQuiet(consumer.position(partition) >= end);
            } catch (ExecutionException noAnswer) {
                // An outage is no silence either.
                progress.setQuiet(false);
            }
        }
    }

    private long watermark() {
        var all = partitions.values();
        long highest =
                all.stream().mapToLong(PartitionProgress::watermark).max().orElseThrow();
        return all.stream()
                .filter(each -> !each.isQuiet())
                .mapToLong(PartitionProgress::watermark)
                .min()
                .orElse(highest);
    }

    /** Takes the brokers, the topic and the folder for checkpoints. Runs until Ctrl-C or SIGTERM. */
    public static void main(String[] args) throws InterruptedException {
        if (args.length != 3) {
            throw new IllegalArgumentException("Give three arguments: HOST:PORT TOPIC CHECKPOINT_FOLDER");
        }
        var service = new KafkaService(args[0], args[1], ofSeconds(30));
        var ended = new CompletableFuture<Void>();
        // The JVM halts when its hooks return, so this one waits for the last checkpoint.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.stop();
            ended.join();
        }));
        try {
            JobStats stats = service.run(Path.of(args[2]), System.out::println);
            System.out.println("Stopped. Records so far: " + stats.elements() + ", late: " + stats.lateElements());
        } finally {
            ended.complete(null);
        }
    }
}
