package io.mullion.examples;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.connect.Connect;
import io.mullion.kafka.KafkaSettings;
import io.mullion.kafka.KafkaSink;
import io.mullion.kafka.KafkaSource;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.Firing;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Counts views by page and minute, from one topic to another, exactly once. A record's value is the page. */
public final class KafkaService {
    private KafkaService() {}

    /** Takes the brokers, the two topics and a folder for checkpoints. Runs until Ctrl-C or SIGTERM. */
    public static void main(String[] args) {
        if (args.length != 4) {
            throw new IllegalArgumentException("Give four arguments: HOST:PORT FROM_TOPIC TO_TOPIC FOLDER");
        }
        var kafka = KafkaSettings.of(args[0]);
        var pipeline = Pipeline.create();
        var connect = Connect.to(pipeline).checkpointEvery(ofSeconds(1));

        var views = connect.read(
                "views",
                KafkaSource.of(kafka, args[1], new StringDeserializer()),
                WatermarkStrategy.<String>forBoundedOutOfOrderness(ofSeconds(5))
                        .withMaxJump(ofMinutes(10)) // One wrong time makes no other record late.
                        .withIdleness(ofSeconds(30))); // A silent partition holds up no other.
        var counts = views.keyBy(page -> page)
                .window(TumblingEventTimeWindows.of(ofMinutes(1)))
                .aggregate(Aggregates.count())
                .uid("counts-per-minute");
        connect.write(
                "counts",
                counts.firings(),
                KafkaSink.ofText(
                        kafka,
                        args[2],
                        Firing::key,
                        count -> Instant.ofEpochMilli(count.window().getStart()) + " " + count.value()));

        Runtime.getRuntime().addShutdownHook(new Thread(connect::stop));
        connect.run(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(Path.of(args[3]))));
    }
}
