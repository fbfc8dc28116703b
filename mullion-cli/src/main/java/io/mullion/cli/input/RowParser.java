package io.mullion.cli.input;

import io.mullion.cli.row.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one input, in one format. */
interface RowParser {
    /** Reads what precedes the rows and returns it as it came: empty if there is no such thing, or it is not kept. */
    String header() throws IOException;

    /** The next row, or null at the end. Does not wait for anything beyond that row. */
    @Nullable
    Row next() throws IOException;

    /** The line that the parser has reached. */
    long line();

    /** How many lines so far held separators and nothing else. */
    default long emptyRows() {
        return 0;
    }
}
