package io.mullion.cli.input;

import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Stands in for the header that JSON lacks. Any row may leave a field out, so a misspelled name shows only in that
 * no row has it.
 */
final class FieldNames {
    private static final int SAMPLED_ROWS = 100;
    private static final int MOST_NAMES = 200;

    private final Set<String> sample = new LinkedHashSet<>();

    void saw(String name, long row) {
        if (row < SAMPLED_ROWS && sample.size() < MOST_NAMES) {
            sample.add(name);
        }
    }

    /** The time cannot be left out, so one row settles it. */
    void requireTime(String source, RowBuilder builder) {
        for (Field field : builder.fields()) {
            if (field.isTime && field.lastRow < 0) {
                throw unknown("The first row of " + source + " has no", field);
            }
        }
    }

    /** To be called after the last row. */
    void requireAll(RowBuilder builder) {
        for (Field field : builder.fields()) {
            if (field.lastRow < 0 && builder.position() > 0) {
                throw unknown("No row has the", field);
            }
        }
    }

    /** Names the fields that no row of one input had. That is no error, since the field may just be rare. */
    static List<String> absentSince(long firstRow, String source, RowBuilder builder) {
        return builder.fields().stream()
                .filter(field -> field.lastRow < firstRow && builder.position() > firstRow)
                .map(field -> "No row of " + source + " has the field " + Text.quote(field.name) + ", so it counted as "
                        + (field.key >= 0 ? "the empty key" : "missing") + " there. Check its name in that input.")
                .toList();
    }

    private UsageException unknown(String opening, Field field) {
        return new UsageException(opening + " field " + Text.quote(field.name) + ". "
                + (sample.isEmpty()
                        ? "It starts with empty objects."
                        : "The fields found are " + Text.list(sample) + "."));
    }
}
