package io.mullion.table.input;

import io.mullion.table.resume.RunPosition;
import java.util.Map;

/**
 * Where a new parser can go on in a file.
 *
 * @param line the number of the line on which the unparsed text starts
 * @param unparsed what follows the last row: a line end, and perhaps the first lines of a row
 * @param parser what the parser has learned, under names of its own. It is empty until the header has been found
 */
public record Bookmark(long line, String unparsed, RunPosition parser) {
    private static final String LINE = "line";
    private static final String UNPARSED = "unparsed";
    private static final String PARSER = "parser";

    /** Returns the bookmark of a file that is to be parsed from its start. */
    public static Bookmark atStart(String text) {
        return new Bookmark(1, text, new RunPosition());
    }

    public boolean isInRow() {
        return !unparsed.isBlank();
    }

    /**
     * Returns the bookmark of the file that follows this one by rotation. A row that a truncation has split goes on
     * there.
     */
    public Bookmark inSuccessor() {
        String kept = isInRow() ? unparsed : "";
        return new Bookmark(1L - RewindableReader.lineBreaks(kept.toCharArray(), 0, kept.length()), kept, parser);
    }

    public Map<String, String> toMap() {
        var position = new RunPosition();
        position.put(LINE, line);
        position.put(UNPARSED, unparsed);
        position.putPart(PARSER, parser.toMap());
        return position.toMap();
    }

    public static Bookmark of(Map<String, String> stored) {
        var position = new RunPosition(stored);
        return new Bookmark(position.number(LINE), position.text(UNPARSED), new RunPosition(position.part(PARSER)));
    }
}
