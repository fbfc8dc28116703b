package io.mullion.cli.spec;

import io.mullion.cli.error.UsageException;
import io.mullion.cli.row.Columns;
import io.mullion.cli.value.TimeFormat;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on how rows are read, as typed. */
final class InputOptions {
    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The column of times: ISO 8601, or epoch seconds or milliseconds.")
    private @Nullable String time;

    @Option(
            names = "--time-format",
            paramLabel = "UNIT",
            description = "epoch-s or epoch-ms, where a number's size does not tell.")
    private @Nullable String timeFormat;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of calendar windows, the output, and times without an offset. Default: UTC.")
    private @Nullable String zone;

    @Nullable
    String time() {
        return time;
    }

    /** @param keepsLateRows whether late rows are written as they came */
    InputSpec toSpec(List<String> files, Columns columns, boolean keepsLateRows) {
        if (time == null && timeFormat != null) {
            throw new UsageException("--time-format needs the time of each row. Name its column with --time.");
        }
        return new InputSpec(
                files,
                columns,
                timeFormat == null ? TimeFormat.AUTO : Specs.timeFormat(timeFormat),
                zone == null ? ZoneOffset.UTC : Specs.zone(zone),
                keepsLateRows,
                null);
    }
}
