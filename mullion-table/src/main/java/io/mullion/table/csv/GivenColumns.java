package io.mullion.table.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.spec.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Makes the names of {@code --columns} the header of an input that has none. */
final class GivenColumns {
    private GivenColumns() {}

    /**
     * Takes the one delimiter that splits the first row into as many fields as there are names.
     *
     * @param place where that row is, for messages
     */
    static Header asHeader(Dialect dialect, List<Field> fields, String firstRow, char[] delimiters, String place) {
        List<Header> fitting = new ArrayList<>();
        for (char delimiter : delimiters) {
            var header = new Header(dialect.columns(), delimiter, 0, firstRow);
            if (dialect.delimiter() != null || fits(header, dialect)) {
                fitting.add(header);
            }
        }
        if (fitting.size() != 1) {
            String count = Text.count(dialect.columns().size(), "field");
            throw new DataException(place + ": "
                    + (fitting.isEmpty()
                            ? "no comma, semicolon or tab splits the row into the " + count
                                    + " of --columns. Name every column, or add --delimiter CHAR."
                            : "more than one delimiter splits the row into " + count + ". Add --delimiter CHAR."));
        }
        Header header = fitting.get(0);
        for (Field field : fields) {
            if (header.indexesOf(field).isEmpty()) {
                throw field.unknown(
                        "--columns has no column " + Text.quote(field.name) + ". It names " + Text.list(header.names())
                                + ".",
                        header.names(),
                        "");
            }
        }
        return header;
    }

    private static boolean fits(Header header, Dialect dialect) {
        try {
            List<String> cells = CsvSyntax.split(header.text(), header.delimiter(), CsvSyntax.quote(dialect));
            return cells.size() >= header.width()
                    && cells.stream().skip(header.width()).allMatch(String::isEmpty);
        } catch (CsvParseException e) {
            // The row may go on in the next line, or its quotes may be text.
            return CsvSyntax.isUnclosedQuote(e) || header.delimiter() == '\t';
        }
    }
}
