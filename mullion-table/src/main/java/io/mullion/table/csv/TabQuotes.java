package io.mullion.table.csv;

import io.mullion.table.error.DataException;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the quotes of a tab-separated input enclose fields, as spreadsheets write them, or are text, as
 * databases do.
 *
 * <p>Quotes are taken to enclose fields until a line comes that is a valid row only if its quotes are text. From there
 * on they are text, unless that would have changed a row that has already been passed on.
 */
final class TabQuotes {
    static final String CURE = " If quotes are text in this input, add --quote none.";

    private final String source;
    private final int columns;

    /** Whether something has been read that depends on quotes enclosing fields. */
    private boolean reliedOn;

    private TabQuotes(String source, Header header, boolean reliedOn) {
        this.source = source;
        this.columns = header.width();
        this.reliedOn = reliedOn || (header.isInInput() && ("\t" + header.text()).contains("\t\""));
    }

    /** Null where there is no doubt what quotes mean. */
    static @Nullable TabQuotes of(String source, Header header, InputSpec spec, boolean reliedOn) {
        return header.delimiter() == '\t' && spec.dialect().quote() == null && spec.rules() != RulesVersion.V1
                ? new TabQuotes(source, header, reliedOn)
                : null;
    }

    boolean areReliedOn() {
        return reliedOn;
    }

    /** Whether quotes are text, given the first line of a record in which they cannot enclose fields. */
    boolean areTextIn(String firstLine) {
        return !reliedOn && firstLine.indexOf('"') >= 0 && isRow(firstLine);
    }

    /**
     * Whether quotes are text, given a record in which they can enclose fields.
     *
     * @param fits whether it then has the header's number of fields
     * @param inUsedField whether they enclose a field that the run uses
     */
    boolean areTextIn(String record, long line, boolean fits, boolean inUsedField) {
        String firstLine = record.lines().findFirst().orElseThrow();
        if (!fits && areTextIn(firstLine)) {
            return true;
        }
        boolean spansLines = firstLine.length() < record.length();
        if (spansLines && record.lines().filter(this::isRow).count() > 1) {
            throw new DataException(source + ", line " + line + ": a quote opens here and closes on line "
                    + (line + record.lines().count() - 1) + ", but these lines can also be rows of their own." + CURE
                    + " If the quotes enclose one value, add --quote '\"'.");
        }
        reliedOn = reliedOn || (fits && (inUsedField || spansLines || !isRow(record)));
        return false;
    }

    /** Whether it has a field for each column, and only empty ones beyond, if quotes are text. */
    private boolean isRow(String line) {
        int tabs = 0;
        for (int i = 0; i < line.length(); i++) {
            if (line.charAt(i) == '\t') {
                tabs++;
            } else if (tabs >= columns && line.charAt(i) != ' ') {
                return false;
            }
        }
        return tabs >= columns - 1;
    }
}
