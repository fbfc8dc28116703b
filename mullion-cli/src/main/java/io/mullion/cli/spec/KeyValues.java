package io.mullion.cli.spec;

import io.mullion.table.error.Text;
import io.mullion.table.row.Key;
import java.text.Normalizer;
import java.util.List;

/** Reads a key from the command line, where its option is given once for each key column. */
public final class KeyValues {
    private KeyValues() {}

    public static Key parse(String option, List<String> values, List<String> columns) {
        if (columns.isEmpty()) {
            Conflicts.refuseIf(
                    !values.equals(List.of("")),
                    "The run has no key column, so all rows share the empty key. Write " + option + " \"\".");
            return Key.NONE;
        }
        Conflicts.refuseIf(
                values.size() != columns.size(),
                "The key has " + Text.count(columns.size(), "column") + ", " + Text.list(columns) + ". Give " + option
                        + " once for each column, in that order.");
        // As the keys of rows are.
        return new Key(values.stream()
                .map(value -> Normalizer.normalize(value.strip(), Normalizer.Form.NFC))
                .toArray(String[]::new));
    }
}
