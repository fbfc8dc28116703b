package io.mullion.table.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import io.mullion.table.error.Text;
import io.mullion.table.spec.Dialect;
import io.mullion.table.value.Spaces;
import java.util.ArrayList;
import java.util.List;

/** How the CSV library is set up, and what its failures mean. */
final class CsvSyntax {
    private static final int MOST_COLUMNS = 100_000;

    /** The library always has a quote. This is the second half of a pair of surrogates, so no field starts with it. */
    static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

    private CsvSyntax() {}

    static char quote(Dialect dialect) {
        String quote = dialect.quote();
        if (quote == null) {
            return '"';
        }
        return quote.equals(Dialect.NO_QUOTE) ? NO_QUOTE : quote.charAt(0);
    }

    /** @param padded whether spaces may stand around quotes, which takes a slower parser */
    static CsvReader.CsvReaderBuilder reader(char delimiter, char quote, boolean padded) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                // Comments are off, but their mark must differ from the other two.
                .commentCharacter(delimiter == '#' || quote == '#' ? Character.MAX_LOW_SURROGATE : '#')
                .trimWhitespacesAroundQuotes(padded && quote != NO_QUOTE)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    /** The fields of one record that is not empty, without the spaces around them. */
    static List<String> split(String record, char delimiter, char quote) {
        var handler = StringArrayHandler.builder().maxFields(MOST_COLUMNS).build();
        List<String> cells = new ArrayList<>();
        for (String cell :
                reader(delimiter, quote, true).build(handler, record).iterator().next()) {
            cells.add(Spaces.trim(cell));
        }
        return cells;
    }

    /** Whether the line ends inside quotes. */
    static boolean leavesQuoteOpen(String line, char delimiter, char quote) {
        try {
            split(line, delimiter, quote);
            return false;
        } catch (CsvParseException e) {
            return isUnclosedQuote(e);
        }
    }

    static boolean isUnclosedQuote(CsvParseException e) {
        return String.valueOf(e.getMessage()).startsWith("Unclosed");
    }

    static boolean isTextAfterQuote(CsvParseException e) {
        return String.valueOf(e.getMessage()).startsWith("Unexpected character after");
    }

    /** The cause and the cure, without a full stop. */
    static String explain(CsvParseException e) {
        if (isUnclosedQuote(e)) {
            return "a quote is never closed. Close it. Inside a quoted field, write each quote twice";
        }
        if (isTextAfterQuote(e)) {
            return "text follows a closing quote. Quote the whole field, and write each quote inside it twice";
        }
        String message = String.valueOf((e.getCause() != null ? e.getCause() : e).getMessage());
        return message.endsWith(" fields")
                ? "a header may have at most " + Text.count(MOST_COLUMNS, "column")
                : message;
    }
}
