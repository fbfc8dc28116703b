package io.mullion.table.input;

import io.mullion.table.error.RowException;
import io.mullion.table.error.Text;

/** Why a line is not a row to use. The message is whole sentences. */
public final class RowFlaw extends RowException {
    /** How far the line's fields can be trusted. */
    public enum Kind {
        /** Each is in its column. */
        VALUE,
        /** Some may be absent, or in the wrong column. */
        SHAPE,
        /** They are the names of the columns, again. */
        HEADER,
        /** There are none: it is a line of a log that {@code --skip-unmatched} passes over. */
        UNMATCHED
    }

    public final Kind kind;
    private final boolean namesColumn;

    public RowFlaw(Kind kind, String reason) {
        this(kind, reason, false);
    }

    private RowFlaw(Kind kind, String reason, boolean namesColumn) {
        super(reason);
        this.kind = kind;
        this.namesColumn = namesColumn;
    }

    static RowFlaw of(RowException e) {
        return e instanceof RowFlaw flaw ? flaw : new RowFlaw(Kind.VALUE, String.valueOf(e.getMessage()));
    }

    public static RowFlaw inColumn(Kind kind, String column, String complaint) {
        return new RowFlaw(kind, "column " + Text.quote(column) + ": " + complaint + ".", true);
    }

    /** Adds sentences, each after a space. */
    public RowFlaw and(String sentences) {
        return new RowFlaw(kind, reason() + sentences, namesColumn);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** The reason, after the place of its row. */
    public String at(String source, String place) {
        return source + ", " + place + (namesColumn ? ", " : ": ") + reason();
    }
}
