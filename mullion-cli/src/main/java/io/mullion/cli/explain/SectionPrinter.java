package io.mullion.cli.explain;

import io.mullion.table.output.ClosedPipeException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** Prints headings with indented lines under them. */
final class SectionPrinter {
    private final PrintStream out;
    private boolean begun;

    SectionPrinter(PrintStream out) {
        this.out = out;
    }

    void print(String heading, List<String> lines) {
        out.println((begun ? "\n" : "") + heading);
        begun = true;
        lines.forEach(this::line);
    }

    void line(String line) {
        out.println(line.isEmpty() ? "" : "  " + line);
        if (out.checkError()) {
            throw new ClosedPipeException(new IOException("Nobody reads standard output."));
        }
    }
}
