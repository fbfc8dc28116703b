package io.mullion.table.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.Field;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.Dialect;
import java.util.List;

/**
 * What a CSV parser has learned of its input, and another needs in order to go on.
 *
 * @param guessesDelimiter whether the header has one name, and so shows no delimiter
 * @param reliesOnQuotes whether a row has been read that depends on quotes enclosing fields
 * @param usualWidth that of the rows so far, or 0 before the first
 */
record CsvState(
        Header header,
        int titleLines,
        boolean guessesDelimiter,
        boolean quotesAreText,
        boolean reliesOnQuotes,
        int usualWidth) {
    private static final String DELIMITER = "delimiter";

    static boolean isIn(Bookmark bookmark) {
        return bookmark.parser().has(DELIMITER);
    }

    static CsvState of(RunPosition stored) {
        return new CsvState(
                new Header(
                        stored.texts("column"),
                        stored.text(DELIMITER).charAt(0),
                        stored.number("header-line"),
                        stored.text("header")),
                (int) stored.number("title-lines"),
                stored.flag("guesses-delimiter"),
                stored.flag("quotes-are-text"),
                stored.flag("relies-on-quotes"),
                (int) stored.number("usual-width"));
    }

    RunPosition toPosition() {
        var stored = new RunPosition();
        stored.putAll("column", header.names());
        stored.put(DELIMITER, header.delimiter());
        stored.put("header-line", header.line());
        stored.put("header", header.text());
        stored.put("title-lines", titleLines);
        stored.put("guesses-delimiter", guessesDelimiter);
        stored.put("quotes-are-text", quotesAreText);
        stored.put("relies-on-quotes", reliesOnQuotes);
        stored.put("usual-width", usualWidth);
        return stored;
    }

    /**
     * Tells whether the first line of a rotated file's successor is a header with other columns. With only one used
     * column, that cannot be told.
     */
    boolean isReplacedBy(String line, List<Field> fields, Dialect dialect) {
        if (!header.isInInput() || fields.size() < 2 || line.isEmpty()) {
            return false;
        }
        try {
            var other = new Header(
                    CsvSyntax.split(line, header.delimiter(), CsvSyntax.quote(dialect)), header.delimiter(), 1, line);
            return other.matches(fields) == fields.size()
                    && !other.holdsNumber()
                    && !other.names().equals(header.names());
        } catch (CsvParseException notAWholeRecord) {
            return false;
        }
    }
}
