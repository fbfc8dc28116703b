package io.mullion.table.log;

import io.mullion.table.error.Text;
import io.mullion.table.input.ColumnNames;
import io.mullion.table.input.Field;
import io.mullion.table.input.RowFlaw;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the used fields in a line, which depend on no other line. Each thread has its own. */
interface LineSplitter {
    /** Returns null for a row. A line in another form gets a flaw of the kind {@link RowFlaw.Kind#UNMATCHED}. */
    @Nullable
    RowFlaw split(LogLine line);

    /** Whether all lines have the same columns. Otherwise each names its own. */
    default boolean hasAllFields() {
        return true;
    }

    /** The names in a row that names its own columns. */
    default List<String> namesIn(LogLine line) {
        return List.of();
    }

    /** Returns for each column the index of its field, or -1. The columns must include all the fields. */
    static int[] bind(List<String> columns, List<Field> fields, String owner) {
        var names = new ColumnNames(columns);
        for (Field field : fields) {
            if (names.indexesOf(field).isEmpty()) {
                throw field.unknown(
                        owner + " has no column " + Text.quote(field.name) + ". "
                                + (columns.isEmpty()
                                        ? "Name a group for each column, as in (?<level>\\w+), or use --pattern"
                                                + " combined."
                                        : "Its columns are " + Text.list(columns) + "."),
                        columns,
                        "");
            }
        }
        return Arrays.stream(names.bind(fields, owner, owner))
                .mapToInt(field -> field == null ? -1 : field.index)
                .toArray();
    }
}
