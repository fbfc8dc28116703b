package io.mullion.table.expr;

import io.mullion.table.error.RowException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;

/**
 * A position in a flag's value, at which an error message can point.
 *
 * @param at its index, or the value's length for its end
 */
public record FlagLocation(String flag, String value, int at) {
    /** So many characters are shown on either side. */
    private static final int MARGIN = 50;

    FlagLocation moveTo(int index) {
        return new FlagLocation(flag, value, index);
    }

    /** Returns an error that points here. It takes whole sentences, the first in lower case. */
    public UsageException refuse(String causeAndCure) {
        return new UsageException(flag + ": " + causeAndCure, excerpt());
    }

    /** Returns the value, and a line with a mark below this place. */
    public String[] excerpt() {
        int from = Math.max(0, at - MARGIN);
        int to = Math.min(value.length(), at + MARGIN);
        String before = (from > 0 ? "..." : "") + shown(from, at);
        return new String[] {
            before + shown(at, to) + (to < value.length() ? "..." : ""),
            " ".repeat(before.codePointCount(0, before.length())) + "^"
        };
    }

    private String shown(int from, int to) {
        return Text.escape(value.substring(from, to).replaceAll("\\s", " "));
    }

    /** Returns the error of one row. It takes a sentence without its full stop. */
    public RowException fail(String complaint) {
        return new RowException(flag + " " + Text.quote(value) + ": " + complaint + ".");
    }
}
