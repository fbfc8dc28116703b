package io.mullion.table.output;

import io.mullion.table.error.Text;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.value.Cells;
import io.mullion.table.value.Decimal;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header, then a record for each result. Nearly all cells are numbers, times and plain keys, which need no look. */
final class CsvLayout implements ResultLayout {
    private final Writer out;
    private final boolean terminal;
    private final Formulas formulas;
    private final List<Column> columns;
    private final LineBuffer line = new LineBuffer();

    CsvLayout(Writer out, List<Column> columns, boolean terminal, Formulas formulas) {
        this.out = out;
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
        for (int i = 0; i < cells.length; i++) {
            if (i > 0) {
                line.append(',');
            }
            append(cells[i]);
        }
        if (line.isEmpty()) {
            // Unquoted, a lone empty cell is a blank line, which readers skip.
            line.append("\"\"");
        }
        line.append('\n');
        line.writeTo(out);
    }

    private void append(@Nullable Object cell) {
        if (cell instanceof String text) {
            line.append(
                    isPlain(text)
                            ? text
                            : quote(terminal ? Text.escape(formulas.disarm(text)) : formulas.disarm(text)));
        } else if (cell instanceof Long count) {
            line.append(count, 0);
        } else if (cell instanceof BigDecimal number
                && number.scale() >= 0
                && number.scale() <= Decimal.LONG_DIGITS
                && number.precision() <= Decimal.LONG_DIGITS) {
            line.append(number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
        } else if (cell != null) {
            line.append(Cells.text(cell));
        }
    }

    /** Whether it needs no quotes, no escapes and no guard against being run as a formula. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean word = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
            if (!word && (i == 0 || " -_./:".indexOf(c) < 0)) {
                return false;
            }
        }
        return true;
    }

    private static String quote(String text) {
        boolean needed = text.chars().anyMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
        return needed ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
