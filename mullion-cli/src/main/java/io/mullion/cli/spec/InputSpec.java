package io.mullion.cli.spec;

import io.mullion.cli.row.Columns;
import io.mullion.cli.value.TimeFormat;
import java.time.ZoneId;
import java.util.List;

/**
 * What to read, and how.
 *
 * @param keepOriginals whether each row carries its own text, in case it turns out to be late
 */
public record InputSpec(
        List<String> files, Columns columns, TimeFormat timeFormat, ZoneId zone, boolean keepOriginals) {}
