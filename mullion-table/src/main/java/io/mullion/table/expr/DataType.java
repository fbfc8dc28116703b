package io.mullion.table.expr;

/** The type of a value. Where two meet, as in a comparison, the one that stands first here decides. */
public enum DataType {
    /** It is held as a number: the seconds since 1970. */
    TIME,
    NUMBER,
    /** It is held as a number: 1 or 0. */
    CONDITION,
    TEXT,
    /** The type of a column, until its use decides. No {@link Expression} has it. */
    UNTYPED,
    /** The type of the word {@code null}, which fits anywhere. No {@link Expression} has it. */
    NULL;

    boolean isOpen() {
        return this == UNTYPED || this == NULL;
    }
}
