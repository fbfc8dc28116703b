package io.mullion.table.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one input, in one format. */
public interface RowParser {
    /** The header as it came: empty if there is no such thing, or it is not kept. */
    String header();

    /** Equal for inputs whose rows, as they came, can stand in one file. */
    default String layout() {
        return header();
    }

    /** Gives the next row to the builder, or returns false at the end. Does not wait for anything beyond that row. */
    boolean next() throws IOException;

    /**
     * Whether each row has every field, as under a header. Otherwise {@link FieldNames} watches for those that none
     * has.
     */
    default boolean hasAllFields() {
        return true;
    }

    /** Says what plain rows look like now, or gives null if there can be none. */
    default RowScanner.@Nullable RowShape shape() {
        return null;
    }

    /**
     * Tells whether the parser has finished with all the lines that it was fed. It is asked while the parser waits for
     * more text.
     */
    default boolean isBetweenRows(long linesFed) {
        return false;
    }

    /** Hears, between rows, that so many lines of plain rows have gone past it. */
    default void skipLines(int count) {}

    /** The line that the parser has reached. */
    long line();

    /** Where another parser can go on, after the last whole row of a text that grows. */
    Bookmark bookmark(BlockText text);

    /** How many lines so far held separators and nothing else. */
    default long emptyRows() {
        return 0;
    }

    /** How many lines above the header held something. */
    default int titleLines() {
        return 0;
    }
}
