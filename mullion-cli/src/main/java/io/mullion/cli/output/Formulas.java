package io.mullion.cli.output;

import io.mullion.cli.resume.RunPosition;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running the text of a CSV cell, and counts the cells that it changes. */
public final class Formulas {
    private static final String COUNT = "formulas";
    private static final String STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";
    private static final Pattern NUMBER = Pattern.compile("[-+](\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private final boolean raw;
    private long count;

    /** @param raw whether to change nothing */
    public Formulas(boolean raw) {
        this.raw = raw;
    }

    /** A sign alone, as logs write for nothing, is no formula. */
    String disarm(String cell) {
        if (raw
                || cell.length() < 2
                || STARTS.indexOf(cell.charAt(0)) < 0
                || NUMBER.matcher(cell).matches()) {
            return cell;
        }
        count++;
        return "'" + cell;
    }

    public long count() {
        return count;
    }

    public void save(RunPosition position) {
        if (count > 0) {
            position.put(COUNT, count);
        }
    }

    public void resume(RunPosition position) {
        count = position.has(COUNT) ? position.number(COUNT) : 0;
    }
}
