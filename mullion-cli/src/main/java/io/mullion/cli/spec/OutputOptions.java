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
    @Option(names = "--output", paramLabel = "FILE")
    private String output = InputSpec.STANDARD_STREAM;

    @Option(names = "--format", paramLabel = "FORMAT")
    private @Nullable String format;

    @Option(names = "--raw-text")
    private boolean rawText;

    @Option(names = "--kafka-window-time")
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
                "--kafka-window-time gives each record the time at which its window ends, but"
                        + " count and global windows have no such time. Leave --kafka-window-time out.");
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
        OutputFormat asked = format == null ? null : OptionSyntax.outputFormat(format);
        if (topic() != null) {
            Conflicts.refuseIf(
                    asked != null && asked != OutputFormat.JSONL,
                    "Results always go to a topic as JSON. Leave --format out.");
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
