package io.mullion.table.output;

import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.RulesVersion;
import java.util.regex.Pattern;

/** Escapes the CSV cells that a spreadsheet would run as formulas, and counts the cells that it changes. */
public final class Formulas {
    private static final String COUNT = "formulas";
    private static final String SIGNS = "-=+@\uFF1D\uFF0B\uFF0D\uFF20";
    private static final String STARTS = SIGNS + "\t\r\n";
    private static final Pattern NUMBER = Pattern.compile("[-+](?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

    /**
     * A spreadsheet that splits on semicolons or tabs does not see our quotes, which are then in the middle of its
     * cells. So it starts a cell after each of these, and may take quotes there for its own.
     */
    private static final String BREAKS = ";\t\r\n";

    /** A break before a sign, unless only the sign or a number stands between it and the next such break or the end. */
    private static final Pattern BREAK_BEFORE_FORMULA = Pattern.compile(
            "([" + BREAKS + "])(?=\"*+[" + SIGNS + "])(?!(?:" + NUMBER + "|[" + SIGNS + "])(?:\\1|\\z))");

    private final boolean raw;
    private final boolean guardsBreaks;
    private long count;

    /** @param raw whether to change nothing */
    public Formulas(boolean raw, RulesVersion rules) {
        this.raw = raw;
        this.guardsBreaks = rules != RulesVersion.V1;
    }

    String disarm(String cell) {
        if (raw) {
            return cell;
        }
        String safe = startsFormula(cell) ? "'" + cell : cell;
        if (guardsBreaks && hasBreak(cell)) {
            safe = BREAK_BEFORE_FORMULA.matcher(safe).replaceAll("$1'");
        }
        if (safe.length() > cell.length()) {
            count++;
        }
        return safe;
    }

    /** A sign alone, as logs write for nothing, is no formula. */
    private static boolean startsFormula(String cell) {
        return cell.length() > 1
                && STARTS.indexOf(cell.charAt(0)) >= 0
                && !NUMBER.matcher(cell).matches();
    }

    /** Spares nearly every cell the pattern. */
    private static boolean hasBreak(String cell) {
        for (int i = 0; i < BREAKS.length(); i++) {
            if (cell.indexOf(BREAKS.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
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
        count = position.number(COUNT, 0);
    }
}
