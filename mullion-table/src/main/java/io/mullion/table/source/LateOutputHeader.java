package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.input.RowParser;
import io.mullion.table.resume.RunPosition;
import org.jspecify.annotations.Nullable;

/** Holds all inputs to the header and format of the first, where their late rows are to stand in one file. */
final class LateOutputHeader {
    private static final String HEADER = "header";
    private static final String LAYOUT = "layout";

    private volatile String header = "";
    private @Nullable String layout;

    void check(String name, RowParser parser) {
        check(name, parser.layout(), parser.header());
    }

    void check(String name, String itsLayout, String itsHeader) {
        if (layout == null) {
            layout = itsLayout;
            header = itsHeader;
        } else if (!layout.equals(itsLayout)) {
            throw new DataException(name + " differs in header or format from the input before it, so their rows"
                    + " cannot share one --late-output. Give them the same columns, or leave --late-output out.");
        }
    }

    /** The header of the first input as it came, if originals are kept and it has one; otherwise empty. */
    String header() {
        return header;
    }

    void save(RunPosition position) {
        if (layout != null) {
            position.put(HEADER, header);
            position.put(LAYOUT, layout);
        }
    }

    void resume(RunPosition position) {
        if (position.has(LAYOUT)) {
            header = position.text(HEADER);
            layout = position.text(LAYOUT);
        }
    }
}
