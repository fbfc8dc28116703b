package io.mullion.cli.spec;

import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.OutputFormat;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.spec.OutputSpec.Content;
import io.mullion.table.spec.ResultProgram;
import io.mullion.table.spec.RulesVersion;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on where results go and how they look, as typed. */
final class OutputOptions {
    @Option(
            names = "--output",
            paramLabel = "FILE",
            description =
                    "Write results here, or to kafka://HOST:PORT/TOPIC, not to standard output. .gz and .zst compress.")
    private String output = InputSpec.STANDARD_STREAM;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "csv, jsonl, parquet or table. Default: as --output is named, table on a terminal, otherwise csv.")
    private @Nullable String format;

    @Option(names = "--raw-text", description = "Put no apostrophe before CSV text that a spreadsheet would run.")
    private boolean rawText;

    @Option(names = "--kafka-window-time", description = "Give each record its window's time, not the time of sending.")
    private boolean windowTime;

    @Nullable
    Topic topic() {
        return Topic.parse(output);
    }

    /** @param terminal whether standard output is a terminal */
    OutputSpec toSpec(
            List<String> keys,
            WindowingSpec windowing,
            ResultProgram results,
            ZoneId zone,
            @Nullable String lateFile,
            boolean terminal,
            RulesVersion rules) {
        Conflicts.refuseIf(
                windowTime && topic() == null, "--kafka-window-time is for a kafka:// output. Leave it out.");
        Conflicts.refuseIf(
                windowTime && !windowing.window().endsInTime(),
                "These windows have no time for --kafka-window-time to give. Leave it out.");
        var columns = new ArrayList<Column>();
        for (String key : keys) {
            columns.add(new Column(key, Content.TEXT));
        }
        if (windowing.window().isTimed()) {
            columns.add(new Column("window_start", Content.TEXT, OutputSpec.Type.TIME));
            columns.add(new Column("window_end", Content.TEXT, OutputSpec.Type.TIME));
        }
        if (windowing.showsTiming()) {
            columns.add(new Column("timing", Content.TEXT));
        }
        for (ResultProgram.OutputValue value : results.outputs()) {
            columns.add(value.column());
        }
        OutputFormat chosen = format(terminal, rules);
        if (chosen == OutputFormat.JSONL || chosen == OutputFormat.PARQUET) {
            Conflicts.requireDistinct(
                    columns.stream().map(Column::name).toList(),
                    "Two fields of each result would be named ",
                    ". Rename the key column, or use --format csv.");
        }
        return new OutputSpec(
                output,
                lateFile,
                chosen,
                format != null,
                List.copyOf(columns),
                keys.size(),
                windowing.window().isTimed(),
                windowing.showsTiming(),
                zone,
                rawText,
                windowTime);
    }

    private OutputFormat format(boolean terminal, RulesVersion rules) {
        OutputFormat asked = format == null ? null : Specs.outputFormat(format);
        if (topic() != null) {
            Conflicts.refuseIf(asked != null && asked != OutputFormat.JSONL, "A topic gets JSON. Leave --format out.");
            return OutputFormat.JSONL;
        }
        Conflicts.refuseIf(
                asked == OutputFormat.PARQUET && terminal && output.equals(InputSpec.STANDARD_STREAM),
                "A terminal cannot show Parquet. Add --output FILE.parquet.");
        if (asked != null) {
            return asked;
        }
        return terminal && output.equals(InputSpec.STANDARD_STREAM)
                ? OutputFormat.TABLE
                : OutputName.heeded(output, rules).nearest();
    }
}
