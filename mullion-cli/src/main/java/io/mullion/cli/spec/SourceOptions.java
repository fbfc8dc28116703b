package io.mullion.cli.spec;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on growing files and topics, as typed. */
final class SourceOptions {
    @Option(names = "--follow")
    private boolean follow;

    @Option(names = "--once")
    private boolean once;

    @Option(names = "--from", paramLabel = "WHERE")
    private @Nullable String from;

    @Option(names = "--until-end")
    private boolean untilEnd;

    @Option(names = "--kafka-config", paramLabel = "FILE")
    private @Nullable String kafkaConfig;

    @Option(names = "--kafka-group", paramLabel = "ID")
    private @Nullable String kafkaGroup;

    SourceSpec toSpec(List<String> inputs, @Nullable Topic output) {
        Topic topic =
                inputs.stream().filter(Topic::is).findAny().map(Topic::parse).orElse(null);
        Conflicts.refuseIf(
                topic != null && inputs.size() > 1,
                "A topic must be the only input of a run. Start a separate run for each topic.");
        Conflicts.refuseIf(
                topic != null && follow, "--follow is for files. A topic is always followed, so leave --follow out.");
        Conflicts.refuseIf(
                topic == null && (from != null || untilEnd),
                (untilEnd ? "--until-end" : "--from") + " is for a kafka:// input. Leave it out.");
        Conflicts.refuseIf(
                topic == null && output == null && kafkaConfig != null,
                "--kafka-config is for a kafka:// input or output. Leave it out.");
        Conflicts.refuseIf(
                topic != null && topic.equals(output),
                "--output is also the input, so results would be read as rows. Write to another topic.");
        Conflicts.refuseIf(
                once && follow, "--once ends with what the input has now, and --follow never ends. Leave one out.");
        Conflicts.refuseIf(
                once && untilEnd,
                "--once leaves the open windows to the next run, and --until-end fires them. Leave one out.");
        Conflicts.refuseIf(kafkaGroup != null && topic == null, "--kafka-group is for a kafka:// input. Leave it out.");
        Conflicts.refuseIf(
                kafkaGroup != null && kafkaGroup.isBlank(), "--kafka-group is empty. Name a consumer group.");
        if (from != null && !from.equals("earliest") && !from.equals("latest")) {
            throw new UsageException(
                    "--from " + Text.quote(from) + " is not a position in a topic. Use earliest or latest.");
        }
        return new SourceSpec(follow, once, topic, "latest".equals(from), untilEnd, kafkaConfig, kafkaGroup);
    }
}
