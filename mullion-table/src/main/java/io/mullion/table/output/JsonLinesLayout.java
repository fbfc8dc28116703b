package io.mullion.table.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.value.Cells;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object on a line for each result. */
final class JsonLinesLayout implements ResultLayout {
    private final JsonGenerator json;
    private final List<Column> columns;

    JsonLinesLayout(Writer out, List<Column> columns, boolean terminal) throws IOException {
        this.json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
        this.columns = columns;
        if (terminal) {
            // JSON itself escapes only the control characters of ASCII.
            json.setHighestNonEscapedChar('~');
        }
    }

    @Override
    public void write(@Nullable Object[] cells) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < cells.length; i++) {
            String cell = cells[i] == null ? null : Cells.text(cells[i]);
            json.writeFieldName(columns.get(i).name());
            if (cell == null) {
                json.writeNull();
            } else if (columns.get(i).content() == OutputSpec.Content.CONDITION) {
                json.writeBoolean(Boolean.parseBoolean(cell));
            } else if (columns.get(i).holdsNumber(cell)) {
                json.writeNumber(cell);
            } else {
                json.writeString(cell);
            }
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public void flush() throws IOException {
        json.flush();
    }
}
