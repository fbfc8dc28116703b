package io.mullion.cli.input;

import io.mullion.cli.error.Text;

/** Why a line is not a row to use. The message is whole sentences. */
final class Flaw extends RuntimeException {
    /** How far the line's fields can be trusted. */
    enum Kind {
        /** Each is in its column. */
        VALUE,
        /** Some may be absent, or in the wrong column. */
        SHAPE,
        /** They are the names of the columns, again. */
        HEADER
    }

    final Kind kind;
    private final boolean namesColumn;

    Flaw(Kind kind, String reason) {
        this(kind, reason, false);
    }

    private Flaw(Kind kind, String reason, boolean namesColumn) {
        super(reason, null, false, false);
        this.kind = kind;
        this.namesColumn = namesColumn;
    }

    static Flaw inColumn(Kind kind, String column, String complaint) {
        return new Flaw(kind, "column " + Text.quote(column) + ": " + complaint + ".", true);
    }

    /** @param sentences each after a space */
    Flaw and(String sentences) {
        return new Flaw(kind, reason() + sentences, namesColumn);
    }

    String reason() {
        return String.valueOf(getMessage());
    }

    /** The reason, after the place of its row. */
    String at(String source, String place) {
        return source + ", " + place + (namesColumn ? ", " : ": ") + reason();
    }
}
