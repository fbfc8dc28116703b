package io.mullion.table.input;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.value.Decimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches for a file in which 1.234 may mean 1234.
 *
 * <p>Spreadsheets separate columns with semicolons just where a point separates thousands, and money seldom has three
 * decimals. One number such as 1.5 or 0.125 anywhere in the input shows that its points are decimal.
 */
final class DecimalPointCheck {
    /** An input may never end. */
    private static final int MOST_DOUBTS = 1000;

    private String source = "";
    private int doubts;
    private @Nullable String message;

    /** The input whose points have been shown to be decimal, if any. Other threads read it. */
    private volatile @Nullable String proven;

    boolean areDecimalIn(String input) {
        return input.equals(proven);
    }

    void enter(String input) {
        if (!source.equals(input)) {
            requireNoDoubt();
            source = input;
            proven = null;
            doubts = 0;
        }
    }

    void see(Decimal number, RawRows rows, int row, Field field) {
        enter(rows.source);
        if (proven != null || !number.hasFraction()) {
            return;
        }
        if (!number.looksGrouped()) {
            proven = source;
            message = null;
        } else if (++doubts == 1) {
            String complaint = Text.quote(rows.string(row, field.index))
                    + " is ambiguous, because a point often separates thousands "
                    + (rows.semicolons ? "in files with semicolons" : "in amounts of money")
                    + ". If it is a decimal point, add --locale en. If it separates thousands, add --locale de";
            message =
                    RowFlaw.inColumn(RowFlaw.Kind.VALUE, field.name, complaint).at(source, rows.place(row, "line"));
        } else if (doubts == MOST_DOUBTS) {
            requireNoDoubt();
        }
    }

    void save(RunPosition position) {
        position.put("points.source", source);
        position.put("points.decimal", proven != null);
        position.put("points.doubts", doubts);
        position.putAll("points.message", message == null ? List.of() : List.of(message));
    }

    void resume(RunPosition position) {
        source = position.text("points.source");
        proven = position.flag("points.decimal") ? source : null;
        doubts = (int) position.number("points.doubts");
        position.texts("points.message").forEach(stored -> message = stored);
    }

    void requireNoDoubt() {
        if (message != null) {
            throw new DataException(message);
        }
    }

    @Nullable
    String message() {
        return message;
    }
}
