package io.mullion.cli.input;

import io.mullion.cli.error.Text;
import io.mullion.cli.resume.Position;
import io.mullion.cli.spec.InputSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * What reading has brought to light, besides the rows that reached the windows.
 *
 * @param emptyRows lines of bare separators, which are not among the rows read
 * @param absentFields a sentence for each field that one JSON input lacks throughout
 */
public record InputNotes(long emptyRows, List<String> absentFields) {
    /** Counts the rows that were read and did not reach the windows. */
    public long rowsLeftOut() {
        return 0;
    }

    /** The summary's lines on them. */
    public List<String> lines(InputSpec spec) {
        var lines = new ArrayList<String>();
        if (emptyRows > 0) {
            lines.add("Skipped " + Text.count(emptyRows, "line") + " with nothing but commas.");
        }
        absentFields.forEach(sentence -> lines.add("WARNING: " + Text.escape(sentence)));
        return lines;
    }

    /** Gives each value that a checkpoint must hold, by name. */
    public void save(Position position) {
        position.put("empty-rows", emptyRows);
        position.putAll("absent-field", absentFields);
    }

    public static InputNotes read(Position position) {
        return new InputNotes(position.number("empty-rows"), position.texts("absent-field"));
    }
}
