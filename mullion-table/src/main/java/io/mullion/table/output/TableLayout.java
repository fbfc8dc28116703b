package io.mullion.table.output;

import static java.util.stream.Collectors.joining;

import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.spec.OutputSpec.Content;
import io.mullion.table.value.Cells;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for people to read.
 *
 * <p>Rows are held until a flush, or until there is a block of them, to learn their widths. Columns never narrow;
 * if a later block widens one, the headings are printed again.
 */
final class TableLayout implements ResultLayout {
    private static final int BLOCK_ROWS = 10_000;

    /** A longer cell is printed whole, but does not push all other rows aside. */
    private static final int WIDEST = 80;

    private static final String GUTTER = "  ";

    private final Writer out;
    private final List<Column> columns;
    private final String[] headings;
    private final int[] widths;
    private final List<String[]> held = new ArrayList<>();
    private boolean started;
    private boolean widened;

    TableLayout(Writer out, List<Column> columns) {
        this.out = out;
        this.columns = columns;
        this.widths = new int[columns.size()];
        this.headings = measure(columns.stream().map(Column::name).toArray(String[]::new));
    }

    @Override
    public void write(@Nullable Object[] cells) throws IOException {
        held.add(measure(cells));
        if (held.size() == BLOCK_ROWS) {
            flush();
        }
    }

    private String[] measure(@Nullable Object[] cells) {
        var shown = new String[cells.length];
        for (int i = 0; i < cells.length; i++) {
            shown[i] = cells[i] == null ? "" : Text.escape(Cells.text(cells[i]));
            int width = Math.min(WIDEST, TerminalWidth.of(shown[i]));
            if (width > widths[i]) {
                widths[i] = width;
                widened = true;
            }
        }
        return shown;
    }

    @Override
    public void flush() throws IOException {
        if (widened) {
            out.write(started ? "\n" : "");
            print(headings);
            started = true;
            widened = false;
        }
        for (String[] row : held) {
            print(row);
        }
        held.clear();
    }

    /** Printing the held rows now would give them other widths. Cells are escaped, so tabs can part them. */
    @Override
    public void save(RunPosition position) {
        position.put("table.started", started);
        position.put("table.widened", widened);
        position.putAll("table.width", Arrays.stream(widths).boxed().toList());
        position.put(
                "table.held",
                held.stream().map(row -> String.join("\t", row) + "\n").collect(joining()));
    }

    @Override
    public void resume(RunPosition position) {
        started = position.flag("table.started");
        widened = position.flag("table.widened");
        List<String> stored = position.texts("table.width");
        Arrays.setAll(widths, i -> Integer.parseInt(stored.get(i)));
        position.text("table.held").lines().forEach(row -> held.add(row.split("\t", -1)));
    }

    private void print(String[] cells) throws IOException {
        var line = new StringBuilder();
        for (int i = 0; i < cells.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalWidth.of(cells[i])));
            line.append(columns.get(i).content() == Content.TEXT ? cells[i] + padding : padding + cells[i]);
            line.append(GUTTER);
        }
        out.write(line.toString().stripTrailing());
        out.write('\n');
    }
}
