package io.mullion.table.input;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.mullion.table.error.BadValueException;
import io.mullion.table.spec.InputSpec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The used fields in a reader's current slice, as the text that the general path takes. */
final class TypedSlice {
    /** By the index of their field. */
    final TypedColumn[] columns;

    final List<Field> fields;
    /** The time, if one column of timestamps or dates holds all of it. */
    final TypedColumn.@Nullable Times times;

    /** A row for the general path. A cell that is no text is null, and gives the row its flaw. */
    record TextRow(List<@Nullable String> cells, @Nullable RowFlaw flaw, String original) {}

    TypedSlice(TypedFile.SliceReader reader, InputSpec spec) {
        fields = Field.allOf(spec);
        columns = new TypedColumn[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = reader.vector(i);
        }
        times = spec.timeColumns().size() == 1 && columns[0] instanceof TypedColumn.Times typed ? typed : null;
    }

    @Nullable
    String text(int field, int row) {
        return fields.get(field).holdsTimes && columns[field] instanceof TypedColumn.Times time
                ? time.timeText(row)
                : columns[field].text(row);
    }

    TextRow textRow(int row, boolean withOriginal) {
        @Nullable String[] cells = new String[columns.length];
        RowFlaw flaw = null;
        for (int field = 0; field < cells.length; field++) {
            try {
                cells[field] = text(field, row);
            } catch (BadValueException e) {
                flaw = flaw != null
                        ? flaw
                        : RowFlaw.inColumn(RowFlaw.Kind.VALUE, fields.get(field).name, "the value " + e.getMessage());
            }
        }
        return new TextRow(Arrays.asList(cells), flaw, withOriginal ? json(cells) : "");
    }

    /** Such a row has no text of its own, so it gets one that can be an input again. */
    private String json(@Nullable String[] cells) {
        var line = new StringBuilder("{");
        for (int field = 0; field < cells.length; field++) {
            quote(fields.get(field).name, line.append(field == 0 ? "" : ",")).append(':');
            String cell = cells[field];
            if (cell == null || (columns[field].holdsNumbers() && isJsonNumber(cell))) {
                line.append(cell);
            } else {
                quote(cell, line);
            }
        }
        return line.append('}').toString();
    }

    /** Whether JSON allows this spelling of a number. It does not allow ".5", "-inf" or "nan". */
    private static boolean isJsonNumber(String number) {
        return Character.isDigit(number.charAt(number.startsWith("-") ? 1 : 0));
    }

    private static StringBuilder quote(String text, StringBuilder line) {
        JsonStringEncoder.getInstance().quoteAsString(text, line.append('"'));
        return line.append('"');
    }
}
