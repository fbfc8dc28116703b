package io.mullion.cli.kafka;

import io.mullion.cli.input.BadRow;
import io.mullion.cli.output.RecordOutlet;
import io.mullion.cli.resume.StopSignal;
import io.mullion.cli.source.RowSource;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;

/** Opens a run's topics, and refuses those that cannot be reached. */
public final class Kafka {
    private Kafka() {}

    public static RowSource input(RunSpec spec, Consumer<BadRow> badRows, StopSignal stop, PrintStream err) {
        Topic topic = Objects.requireNonNull(spec.source().topic());
        return new TopicSource(
                new Clients(topic, spec.source().kafkaConfig()), new Outage(topic, stop, err), spec, badRows);
    }

    public static RecordOutlet output(RunSpec spec, StopSignal stop, PrintStream err) {
        Topic topic = Objects.requireNonNull(Topic.parse(spec.output().file()));
        var clients = new Clients(topic, spec.source().kafkaConfig());
        clients.requireOutput();
        var outage = new Outage(topic, stop, err);
        String folder = spec.durability().checkpointDir();
        return folder == null ? new Sender(clients, outage) : new Outbox(Path.of(folder), clients, outage);
    }
}
