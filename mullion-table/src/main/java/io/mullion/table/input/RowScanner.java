package io.mullion.table.input;

/**
 * The fast path of a format: it finds the used fields of plain rows in bytes. A row is plain if the format's general
 * parser would read it without a flaw, and be left as it was. The scanner may call any row not plain.
 */
public abstract class RowScanner {
    /**
     * All that scanners need to know of an input and of its parser's state. A parser keeps one instance while that
     * state stays.
     */
    public interface RowShape {
        RowScanner newScanner(Spans spans);
    }

    /** Where the used fields of a row are. An absent one starts at -1. */
    public static final class Spans {
        public final int[] starts;
        public final int[] ends;

        /** Whether JSON has written it as a number. */
        public final boolean[] jsonNumbers;

        /** The row's own text. */
        public int from;

        public int to;

        /** Whether the row has bytes beyond ASCII, which may be no text. */
        public boolean beyondAscii;

        Spans(int fields) {
            starts = new int[fields];
            ends = new int[fields];
            jsonNumbers = new boolean[fields];
        }
    }

    /** What a plain line can hold. */
    protected enum Content {
        ROW,
        /** What {@code --skip-unmatched} counts and passes over. */
        UNMATCHED,
        NOTHING
    }

    /** What the last line held, if it was plain. */
    protected Content content = Content.ROW;

    /** How many lines the last row had; 0 if it was not plain. */
    protected int lines;

    /**
     * Scans the row that starts here, and returns the place after the line in which it ends or was given up.
     *
     * @param end the place after a line feed, with {@link ByteWords#SLACK} bytes beyond it
     */
    protected abstract int scan(byte[] bytes, int from, int end);

    /**
     * Returns the bytes in which the fields of the last row are, with the same slack. They hold until the next scan.
     */
    protected byte[] fieldBytes(byte[] scanned) {
        return scanned;
    }
}
