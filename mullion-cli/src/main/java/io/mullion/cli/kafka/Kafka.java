package io.mullion.cli.kafka;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.connect.ConnectorException;
import io.mullion.kafka.KafkaSettings;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.BadRow;
import io.mullion.table.output.RecordOutlet;
import io.mullion.table.source.RowSource;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Consumer;

/** Makes a run's topics from its flags, and gives their failures the command's exit codes. */
public final class Kafka {
    private Kafka() {}

    public static RowSource input(RunSpec spec, Consumer<BadRow> badRows) {
        Topic topic = Objects.requireNonNull(spec.source().topic());
        return new TopicRows(settings(topic, spec), topic.name(), spec, badRows);
    }

    public static RecordOutlet output(RunSpec spec) {
        Topic topic = Objects.requireNonNull(Topic.parse(spec.output().file()));
        return new TopicOutlet(
                settings(topic, spec), topic.name(), spec.output().hasWindowTime());
    }

    private static KafkaSettings settings(Topic topic, RunSpec spec) {
        var properties = new Properties();
        String file = spec.source().kafkaConfig();
        if (file != null) {
            try (Reader text = Files.newBufferedReader(Path.of(file))) {
                properties.load(text);
            } catch (IOException e) {
                throw new UsageException("Cannot read --kafka-config " + file + ": " + Text.reason(e) + ".");
            } catch (IllegalArgumentException e) {
                throw new UsageException(
                        "--kafka-config " + file + " is not a properties file. Write each backslash as two.");
            }
        }
        return KafkaSettings.of(topic.servers()).with(properties).describedAs("--kafka-config");
    }

    /** Opens a source or a sink, whose clients may refuse the settings. */
    static void open(Runnable opening) {
        try {
            run(opening);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    static void run(Runnable step) {
        try {
            step.run();
        } catch (ConnectorException e) {
            throw failure(e);
        }
    }

    static DataException failure(ConnectorException e) {
        return new DataException(String.valueOf(e.getMessage()), e);
    }
}
