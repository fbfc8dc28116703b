package io.mullion.table.csv;

import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.input.RowFlaw;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a CSV row has the header's number of fields, apart from empty ones at its end.
 *
 * <p>An extra empty field can also be the sign of an unquoted delimiter in a value, if the last column is empty. So
 * rows may have different numbers of extra fields only if the last column is read as a time or a number. A shifted
 * value would almost surely fail there.
 */
final class RowWidths {
    private final Header header;
    private final int named;
    private final String expected;
    private final int whole;
    private final boolean lastIsChecked;

    /** The width of the rows so far, or 0 before the first. */
    private int usual;

    RowWidths(Header header, @Nullable Field last, int usual) {
        this.usual = usual;
        this.header = header;
        this.named = header.width();
        this.expected = (header.isInInput() ? "the header has " : "--columns names ") + named;
        this.whole = header.names().size();
        this.lastIsChecked = last != null && (last.isTime || last.number >= 0);
    }

    /** The width of the rows so far, or 0 before the first. */
    int usual() {
        return usual;
    }

    /** To be called at a repeated header. */
    void forget() {
        usual = 0;
    }

    /** @param overflows whether a field beyond the named columns holds something */
    @Nullable
    RowFlaw check(int width, boolean overflows) {
        if (width == usual && !overflows) {
            return null;
        }
        if (width < named) {
            return flaw(
                    width,
                    expected,
                    "It ends before column " + Text.quote(header.names().get(width)) + ".");
        }
        if (overflows) {
            return flaw(
                    width,
                    expected,
                    "Name every column, and put values that hold the delimiter in double quotes."
                            + (header.isInInput()
                                    ? " If line " + header.line() + " is not the header, add --header-line N."
                                    : ""));
        }
        int before = usual;
        usual = before == 0 ? width : Math.min(before, width);
        if (before == 0 || lastIsChecked || Math.max(before, width) <= whole) {
            return null;
        }
        return flaw(
                width,
                "the rows before it have " + before,
                "The header names only " + named
                        + ", so a value may hold the delimiter. Put such values in double quotes, or end all rows with"
                        + " the same number of delimiters.");
    }

    private static RowFlaw flaw(int width, String expected, String cure) {
        return new RowFlaw(
                RowFlaw.Kind.SHAPE, "the row has " + Text.count(width, "field") + ", but " + expected + ". " + cure);
    }
}
