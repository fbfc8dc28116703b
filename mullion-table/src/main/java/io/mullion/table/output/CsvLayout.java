package io.mullion.table.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.mullion.table.error.Text;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.value.Cells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header, then a record for each result. */
final class CsvLayout implements Layout {
    private final CsvWriter csv;
    private final boolean terminal;
    private final Formulas formulas;
    private final List<Column> columns;

    CsvLayout(Writer out, List<Column> columns, boolean terminal, Formulas formulas) {
        // There are no comments, so a key like #general needs no quotes.
        var builder = CsvWriter.builder().commentCharacter('\0').lineDelimiter(LineDelimiter.LF);
        if (columns.size() == 1) {
            // Unquoted, a lone empty cell is a blank line, which readers skip.
            builder.quoteStrategy(QuoteStrategies.EMPTY);
        }
        this.csv = builder.build(out);
        this.terminal = terminal;
        this.columns = columns;
        this.formulas = formulas;
    }

    @Override
    public void begin() throws IOException {
        write(columns.stream().map(Column::name).toArray(String[]::new));
    }

    @Override
    public void write(@Nullable Object[] cells) throws IOException {
        var texts = new String[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Object cell = cells[i];
            if (cell instanceof String text) {
                texts[i] = terminal ? Text.escape(formulas.disarm(text)) : formulas.disarm(text);
            } else {
                texts[i] = cell == null ? "" : Cells.text(cell);
            }
        }
        try {
            csv.writeRecord(texts);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
    }
}
