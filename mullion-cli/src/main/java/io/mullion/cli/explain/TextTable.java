package io.mullion.cli.explain;

import io.mullion.table.output.TerminalWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A few rows of escaped text in columns: the first flush left, and the others flush right. */
final class TextTable {
    private final List<String[]> rows = new ArrayList<>();

    void add(String... cells) {
        rows.add(cells);
    }

    List<String> lines() {
        int[] widths = new int[rows.get(0).length];
        rows.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], TerminalWidth.of(row[i]))));
        List<String> lines = new ArrayList<>();
        for (String[] row : rows) {
            var line = new StringJoiner("  ");
            for (int i = 0; i < row.length; i++) {
                String padding = " ".repeat(widths[i] - TerminalWidth.of(row[i]));
                line.add(i == 0 ? row[i] + padding : padding + row[i]);
            }
            lines.add(line.toString());
        }
        return lines;
    }
}
