package io.mullion.testkit;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of one run, with the expected beside the actual, and notes on what went wrong. */
final class Transcript {
    static final String NOTHING = "-";

    /** A leap of time can cause any number of results. */
    private static final int WRONG_ROWS_OF_A_STEP = 20;

    /** A longer cell pushes its own row to the right, and not all others. */
    private static final int WIDEST_COLUMN = 60;

    private record Row(String expected, String actual, boolean right) {}

    private static final class Entry {
        final String step;
        final String when;
        final List<Row> rows = new ArrayList<>();
        long wrong;

        Entry(String step, String when) {
            this.step = step;
            this.when = when;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable String firstFault;
    private @Nullable Throwable cause;

    void begin(String step) {
        entries.add(new Entry((entries.size() + 1) + ". " + step, "at step " + (entries.size() + 1)));
    }

    /** Begins what is found after the last step. */
    void end() {
        entries.add(new Entry("afterwards", "after its last step"));
    }

    void row(String expected, String actual, boolean right) {
        Entry entry = entries.get(entries.size() - 1);
        if (right || entry.wrong++ < WRONG_ROWS_OF_A_STEP) {
            entry.rows.add(new Row(expected, actual, right));
        }
        if (!right && firstFault == null) {
            firstFault = entry.when;
        }
    }

    void notReached() {
        row("", "not reached", true);
    }

    void fault(String expected, String actual, Throwable thrown) {
        row(expected, actual, false);
        cause = thrown;
    }

    void note(String note) {
        notes.add(note);
    }

    boolean hasFault() {
        return firstFault != null;
    }

    boolean hasCause() {
        return cause != null;
    }

    AssertionError failure(String where) {
        List<String[]> lines = new ArrayList<>();
        lines.add(new String[] {"  step", "expected", "actual"});
        for (Entry entry : entries) {
            String step = entry.step;
            if (entry.rows.isEmpty()) {
                lines.add(new String[] {"  " + step, "", ""});
            }
            for (Row row : entry.rows) {
                lines.add(new String[] {(row.right ? "  " : "> ") + step, row.expected, row.actual});
                step = "";
            }
            if (entry.wrong > WRONG_ROWS_OF_A_STEP) {
                lines.add(new String[] {">", "", "and " + (entry.wrong - WRONG_ROWS_OF_A_STEP) + " more"});
            }
        }
        String format = "%-" + width(lines, 0) + "s | %-" + width(lines, 1) + "s | %s";
        StringBuilder text = new StringBuilder("The timeline fails " + firstFault + ", on " + where + ".\n");
        for (String[] line : lines) {
            text.append('\n')
                    .append(String.format(format, line[0], line[1], line[2]).stripTrailing());
        }
        notes.forEach(note -> text.append("\n\n").append(note));
        return new AssertionError(text.toString(), cause);
    }

    private static int width(List<String[]> lines, int column) {
        return lines.stream()
                .mapToInt(line -> line[column].length())
                .filter(length -> length <= WIDEST_COLUMN)
                .max()
                .orElseThrow();
    }
}
