package io.mullion.table.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.BlockText;
import io.mullion.table.input.Field;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.TextNormalizer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header, and with it the delimiter: the first record that, split in one of the usual ways, holds all the
 * named columns. It reads no line beyond that record.
 */
final class HeaderSearch {
    private static final String USUAL_DELIMITERS = ",;\t";
    private static final String OTHER_DELIMITERS = USUAL_DELIMITERS + "|:^~ ";
    private static final int MOST_LINES = 1000;

    /** So many rows under a line of names are a table, whose end an open pipe should not be asked for. */
    private static final int TABLE_ROWS = 2;

    private final String source;
    private final RewindableReader text;
    private final List<Field> fields;
    private final Dialect dialect;
    private final long statedLine;
    private final boolean statedDelimiter;
    private String delimiters;
    private long line;
    private int titleLines;
    private int emptyRows;

    /** The lines since one that left a quote open, which may be a header with a line break in a name. */
    private @Nullable String open;

    private long openLine;
    private boolean leftOpen;

    /** The likeliest header so far, for the message if none is found. */
    private @Nullable Header best;

    private int rowsUnderBest;
    private @Nullable String malformed;
    private boolean sawJson;

    /** Null if the flags say that the input is CSV. */
    private final @Nullable LogInputDetector log;

    HeaderSearch(InputText source, List<Field> fields, InputSpec spec) {
        this.log = LogInputDetector.of(source, spec);
        this.source = source.name();
        this.text = source.text();
        this.fields = fields;
        this.dialect = spec.dialect();
        this.statedLine = dialect.headerLine();
        Character delimiter = dialect.delimiter();
        this.statedDelimiter = delimiter != null;
        this.delimiters = delimiter == null ? USUAL_DELIMITERS : delimiter.toString();
    }

    /** Null if there is nothing but separators. */
    @Nullable
    Header find() throws IOException {
        for (String next = nextLine(); next != null; next = nextLine()) {
            line++;
            requireText(next);
            if (!dialect.columns().isEmpty() && !isBare(next)) {
                text.giveBack(next);
                return GivenColumns.asHeader(dialect, fields, next, candidates(next), source + ", line " + line);
            }
            if (log != null && !isBare(next)) {
                log.see(next);
                if (fields.isEmpty() && log.startsAsLog()) {
                    throw log.refusal();
                }
            }
            Header header = consider(next);
            if (header != null) {
                titleLines -= (int) (line - header.line());
                return header;
            }
            boolean hopeless = hasOneCandidate()
                    ? open == null && (best != null || malformed != null)
                    : (rowsUnderBest >= TABLE_ROWS || (log != null && log.endsSearchAtPause()))
                            && !text.hasMoreAtHand();
            if (hopeless || line - statedLine >= MOST_LINES) {
                throw failure();
            }
        }
        if (titleLines > 0) {
            throw failure();
        }
        return null;
    }

    private @Nullable String nextLine() throws IOException {
        try {
            return text.takeLines(1);
        } catch (BlockText.ExhaustedException e) {
            if (log != null && log.endsSearchOfGrowingFile()) {
                throw failure();
            }
            throw e;
        }
    }

    /** Whether there is one candidate only: the stated line or, with no names to look for, the first. */
    private boolean hasOneCandidate() {
        return statedLine > 0 || fields.isEmpty();
    }

    private void requireText(String next) {
        if (next.indexOf(0) >= 0) {
            throw new DataException(source + ", line " + line
                    + ": the line has zero bytes, which plain text never has. If the file is UTF-16, add"
                    + " --encoding UTF-16LE or --encoding UTF-16BE. If it is a workbook, save it as CSV.");
        }
    }

    private @Nullable Header consider(String next) {
        if (open == null && isBare(next)) {
            emptyRows += next.isBlank() ? 0 : 1;
            return null;
        }
        sawJson |= next.stripLeading().startsWith("{");
        Header header = null;
        if (!takeSeparatorLine(next) && line >= statedLine) {
            String joined = open == null ? null : open + "\n" + next;
            if (joined != null) {
                header = split(joined, openLine);
                open = leftOpen && joined.length() <= RewindableReader.LONGEST_ROW ? joined : null;
            }
            if (header == null && (joined == null || !hasOneCandidate()) && !next.isEmpty()) {
                header = split(next, line);
                if (leftOpen && open == null) {
                    open = next;
                    openLine = line;
                }
            }
        }
        titleLines += header == null ? 1 : 0;
        return header;
    }

    private boolean isBare(String next) {
        for (int i = 0; i < next.length(); i++) {
            if (next.charAt(i) != ' ' && next.charAt(i) != '\t' && delimiters.indexOf(next.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Excel's way to name the delimiter. */
    private boolean takeSeparatorLine(String next) {
        String plain = next.replace("\"", "");
        boolean found = plain.length() == 5 && plain.regionMatches(true, 0, "sep=", 0, 4);
        if (found && !statedDelimiter) {
            delimiters = plain.substring(4);
        }
        return found;
    }

    /** Returns the record if it is the header. */
    private @Nullable Header split(String record, long start) {
        Header likeliest = null;
        leftOpen = false;
        for (char delimiter : candidates(record)) {
            try {
                var split = new Header(
                        CsvSyntax.split(record, delimiter, CsvSyntax.quote(dialect)), delimiter, start, record);
                likeliest = isLikelier(split, likeliest) ? split : likeliest;
            } catch (CsvParseException e) {
                leftOpen |= CsvSyntax.isUnclosedQuote(e);
                if (malformed == null && best == null) {
                    malformed = source + ", line " + start + ": " + CsvSyntax.explain(e) + "." + otherDelimiter(record)
                            + (delimiter == '\t' ? TabQuotes.CURE : "");
                }
            }
        }
        if (likeliest == null) {
            return null;
        }
        if (likeliest.matches(fields) == fields.size()) {
            return likeliest;
        }
        if (best != null && best.width() > 1 && !best.holdsNumber() && likeliest.holdsNumber()) {
            rowsUnderBest += likeliest.names().size() == best.names().size() ? 1 : 0;
        }
        if (isLikelier(likeliest, best)) {
            best = likeliest;
            rowsUnderBest = 0;
        }
        return null;
    }

    /** The delimiters that occur in the record, or else any one. */
    private char[] candidates(String record) {
        var found = new StringBuilder();
        for (int i = 0; i < delimiters.length(); i++) {
            if (record.indexOf(delimiters.charAt(i)) >= 0) {
                found.append(delimiters.charAt(i));
            }
        }
        return found.isEmpty()
                ? new char[] {delimiters.charAt(0)}
                : found.toString().toCharArray();
    }

    private boolean isLikelier(Header one, @Nullable Header other) {
        if (other == null) {
            return true;
        }
        int more = one.matches(fields) - other.matches(fields);
        if (more != 0) {
            return more > 0;
        }
        boolean rowUnderNames = one.line() > other.line()
                && one.holdsNumber()
                && (other.width() > 1
                        ? !other.holdsNumber()
                        : !otherDelimiter(other.text()).isEmpty());
        return one.width() > other.width() && !rowUnderNames;
    }

    private RuntimeException failure() {
        if (log != null && log.explains(best == null ? 0 : best.matches(fields))) {
            return log.refusal();
        }
        if (malformed != null && (best == null || best.matches(fields) == 0)) {
            return new DataException(malformed);
        }
        if (best == null) {
            return new UsageException(source + " ends before its header. Check --header-line.");
        }
        Header nearest = best;
        Field lacking = fields.stream()
                .filter(field -> nearest.indexesOf(field).isEmpty())
                .findFirst()
                .orElseThrow();
        String hint = otherDelimiter(best.text());
        if (hint.isEmpty() && sawJson) {
            hint = " If the input is JSON, remove the text before its first object, or add --input-format"
                    + " json and --bad-rows FILE.";
        } else if (hint.isEmpty() && (best.holdsNumber() || best.width() == 1)) {
            hint = " If the header is on another line, add --header-line N. If there is no header, add"
                    + " --columns a,b,c. For a log, add --pattern.";
        }
        return lacking.unknown(
                source + " has no column " + Text.quote(lacking.name) + ". Its columns, on line " + best.line()
                        + ", are " + Text.list(best.names()) + ".",
                best.names(),
                hint);
    }

    /** Advice, if a delimiter that has not been tried sets a named column apart. */
    private String otherDelimiter(String record) {
        for (int i = 0; i < OTHER_DELIMITERS.length(); i++) {
            char delimiter = OTHER_DELIMITERS.charAt(i);
            for (Field field : fields) {
                String fenced = delimiter + TextNormalizer.fold(record).replace("\"", "") + delimiter;
                if (delimiters.indexOf(delimiter) < 0
                        && record.indexOf(delimiter) >= 0
                        && fenced.contains(delimiter + field.folded + delimiter)) {
                    return " If the columns have another delimiter, add --delimiter "
                            + (delimiter == '\t' ? "tab" : "'" + delimiter + "'") + ".";
                }
            }
        }
        return "";
    }

    /** The last line that has been read. */
    long line() {
        return line;
    }

    int titleLines() {
        return titleLines;
    }

    int emptyRows() {
        return emptyRows;
    }

    /** Whether a flag or the input has said what the delimiter is. */
    boolean knowsDelimiter() {
        return delimiters.length() == 1 || !dialect.columns().isEmpty();
    }
}
