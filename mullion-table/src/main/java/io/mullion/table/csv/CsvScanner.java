package io.mullion.table.csv;

import io.mullion.table.input.ByteWords;
import io.mullion.table.input.RowScanner;
import io.mullion.table.value.Spaces;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;

/**
 * Finds the fields of plain CSV rows. A plain row has the usual width, with quotes only around whole fields, and with
 * no escaped quote or line break in a field that is used. {@link CsvParser} reads all other rows.
 */
final class CsvScanner extends RowScanner {
    private static final int NOT_PLAIN = -1;

    /**
     * @param fields for each named column, the index of its field, or -1
     * @param width the number of cells in a row. Those beyond the named columns are empty
     * @param quote a byte from space to question mark that starts a quoted field, or a line feed if none does
     * @param allowsQuotes whether such a field can be plain
     * @param suspects cells that may show a row to be a header or a total, in lower case; empty if its time rules that
     *     out
     */
    record Shape(
            List<Integer> fields,
            int width,
            byte delimiter,
            byte quote,
            boolean allowsQuotes,
            Set<String> suspects,
            Charset charset)
            implements RowShape {
        @Override
        public RowScanner newScanner(Spans spans) {
            return new CsvScanner(this, spans);
        }
    }

    private final Shape shape;
    private final Spans spans;
    private final int[] fields;
    private final byte delimiter;
    private final byte quote;
    private final long delimiters;

    /**
     * With {@link #limits}, this lets one comparison find quotes and control characters: an XOR with it turns each
     * quote into a space, which is just below the limit.
     */
    private final long flips;

    private final long limits;
    private final boolean watches;

    /** By first byte: whether a cell may be blank or a suspect. */
    private final boolean[] doubtful = new boolean[256];

    private int innerLines;
    private boolean blank;

    /** The second answer of {@link #otherCell}. */
    private boolean otherIsPlain;

    private CsvScanner(Shape shape, Spans spans) {
        this.shape = shape;
        this.spans = spans;
        this.fields = shape.fields.stream().mapToInt(index -> index).toArray();
        this.delimiter = shape.delimiter;
        this.quote = shape.quote;
        this.delimiters = ByteWords.repeat(delimiter);
        this.flips = quote == '\n' ? 0 : ByteWords.repeat(quote ^ ' ');
        this.limits = ByteWords.repeat(quote == '\n' ? ' ' : ' ' + 1);
        this.watches = !shape.suspects.isEmpty();
        for (int first = 0; first < doubtful.length; first++) {
            String initial = String.valueOf(Character.toLowerCase((char) first));
            doubtful[first] = first <= ' '
                    || first > '~'
                    || first == quote
                    || shape.suspects.stream().anyMatch(word -> word.startsWith(initial));
        }
    }

    /** Returns the place of the next delimiter, quote, control character or byte beyond ASCII. */
    private int nextMark(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = ByteWords.word(bytes, at);
            long marks = (ByteWords.equal(word, delimiters) | ByteWords.belowOrHigh(word ^ flips, limits))
                    & ByteWords.HIGH_BITS;
            if (marks != 0) {
                return at + ByteWords.first(marks);
            }
        }
    }

    @Override
    protected int scan(byte[] bytes, int from, int end) {
        spans.beyondAscii = false;
        lines = 0;
        innerLines = 0;
        blank = watches;
        boolean plain = true;
        int start = from;
        for (int column = 0; ; column++) {
            int stop = nextMark(bytes, start);
            byte mark = bytes[stop];
            if (mark == delimiter || mark == '\n') {
                plain &= cell(column, bytes, start, stop);
            } else {
                stop = otherCell(column, bytes, start, stop, end);
                if (stop == NOT_PLAIN) {
                    return ByteWords.afterLine(bytes, start, end);
                }
                plain &= otherIsPlain;
                mark = bytes[stop];
            }
            if (mark != delimiter) {
                lines = plain && !blank && column + 1 == shape.width ? 1 + innerLines : 0;
                spans.from = from;
                spans.to = stop;
                return mark == '\r' ? stop + 2 : stop + 1;
            }
            start = stop + 1;
        }
    }

    /** Reads a cell with quotes, or with other marks than its end. Returns where it ends. */
    private int otherCell(int column, byte[] bytes, int start, int firstMark, int end) {
        boolean quoted = bytes[start] == quote;
        boolean simple = !quoted || shape.allowsQuotes;
        int at = quoted ? nextMark(bytes, start + 1) : firstMark;
        for (; ; at = nextMark(bytes, at + 1)) {
            byte mark = bytes[at];
            spans.beyondAscii |= mark < 0;
            if (!quoted && endsCell(bytes, at)) {
                otherIsPlain = cell(column, bytes, start, at) && !isMarked(column, bytes, start);
                return at;
            }
            if ((mark == '\r' && bytes[at + 1] != '\n') || (mark == quote && !quoted) || at == end - 1) {
                return NOT_PLAIN;
            }
            if (mark == quote && bytes[at + 1] != quote) {
                break;
            }
            if (mark == quote || mark == '\n') {
                // The general parser spells out what such a cell holds.
                simple &= column < fields.length && fields[column] < 0;
                innerLines += mark == '\n' ? 1 : 0;
                at += mark == quote ? 1 : 0;
            }
        }
        otherIsPlain = simple && cell(column, bytes, start + 1, at) && !isMarked(column, bytes, start + 1);
        return endsCell(bytes, at + 1) ? at + 1 : NOT_PLAIN;
    }

    private boolean endsCell(byte[] bytes, int at) {
        return bytes[at] == delimiter || bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] == '\n');
    }

    /** Tells the byte-order mark of a file that has been joined to another. */
    private static boolean isMarked(int column, byte[] bytes, int at) {
        return column == 0 && bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBB;
    }

    private boolean cell(int column, byte[] bytes, int from, int to) {
        if (column >= fields.length) {
            return from == to;
        }
        int field = fields[column];
        if (field >= 0) {
            spans.starts[field] = from;
            spans.ends[field] = to;
        }
        return !watches || from == to || isHarmless(bytes, from, to);
    }

    private boolean isHarmless(byte[] bytes, int from, int to) {
        if (!doubtful[bytes[from] & 0xFF]) {
            blank = false;
            return true;
        }
        String cell = Spaces.trim(new String(bytes, from, to - from, shape.charset));
        blank &= cell.isEmpty();
        return cell.indexOf(quote) < 0 && !shape.suspects.contains(HeaderAndTotalDetector.lowerCase(cell));
    }
}
