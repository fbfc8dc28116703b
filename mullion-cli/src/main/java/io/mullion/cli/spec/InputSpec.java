package io.mullion.cli.spec;

import io.mullion.cli.row.Columns;
import io.mullion.cli.value.TimeFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param keepOriginals whether each row carries its own text, in case it turns out to be late
 * @param badRows the file in which bad rows are set aside, or null if one stops the run
 */
public record InputSpec(
        List<String> files,
        Columns columns,
        TimeFormat timeFormat,
        ZoneId zone,
        boolean keepOriginals,
        @Nullable String badRows) {
    /** Gives each flag that decides which rows come out, with its value, or with null while it has its default. * @param badRows the file in which bad rows are set aside, or null if one stops the run
     */
    public void describe(BiConsumer<String, @Nullable String> flags) {
        flags.accept("--time", columns.time());
        flags.accept(
                "--time-format",
                switch (timeFormat) {
                    case AUTO -> null;
                    case EPOCH_SECONDS -> "epoch-s";
                    case EPOCH_MILLIS -> "epoch-ms";
                });
        flags.accept(
                "--zone",
                zone.normalized().equals(ZoneOffset.UTC)
                        ? null
                        : zone.normalized().getId());
        columns.keys().forEach(key -> flags.accept("--key", key));
    }
}
