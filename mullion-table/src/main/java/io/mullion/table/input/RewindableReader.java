package io.mullion.table.input;

import io.mullion.table.error.Text;
import io.mullion.table.value.Spaces;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * A reader that remembers the text that has been read, so that it can be looked at before a parser has it, given to
 * another parser, or written again as it came. It also limits the length of a row.
 *
 * <p>Taking a piece forgets all before its end, so only a row and the parser's read-ahead stay in memory. Nothing waits
 * for a character that it does not need.
 */
public final class RewindableReader extends Reader {
    /** A longer row is refused within one read. */
    public static final int LONGEST_ROW = 4_000_000;

    private static final int CHUNK = 8192;

    private final Reader in;
    private final StringBuilder text = new StringBuilder();
    private final char[] chunk = new char[CHUNK];
    private boolean recording = true;
    private boolean ended;

    /** The parser's offset of the first character of the text. */
    private long offset;

    private long forgotten;
    private int taken;
    private int served;
    private int rowChars;
    private boolean afterReturn;
    private boolean afterLine;

    public RewindableReader(Reader in) {
        this.in = in;
    }

    @Override
    public int read(char[] buffer, int at, int length) throws IOException {
        checkLength(rowChars);
        int count;
        if (served < text.length() || (recording && fill())) {
            count = Math.min(length, text.length() - served);
            text.getChars(served, served + count, buffer, at);
            served += count;
        } else {
            count = ended ? -1 : in.read(buffer, at, length);
        }
        rowChars += count;
        return count;
    }

    private boolean fill() throws IOException {
        text.delete(0, taken);
        offset += taken;
        forgotten += taken;
        served -= taken;
        taken = 0;
        int count = ended ? -1 : in.read(chunk);
        ended = count < 0;
        if (!ended) {
            text.append(String.valueOf(chunk, 0, count));
        }
        return !ended;
    }

    private static void checkLength(int chars) throws IOException {
        if (chars > LONGEST_ROW) {
            throw new RowTooLongException("Look for a quote that is never closed, or for lost line ends");
        }
    }

    /** A row is over the limit. */
    public static final class RowTooLongException extends IOException {
        public RowTooLongException(String cure) {
            super("a row may have at most " + Text.count(LONGEST_ROW, "character") + ", and this one is longer. "
                    + cure);
        }
    }

    /** Says that the parser has come to the end of a row. */
    public void endRow() {
        rowChars = 0;
    }

    /** Makes ready for a new parser, whose first line is what is left of the last one taken, if only its line end. */
    public void rewind() {
        taken -= afterLine ? 1 : 0;
        afterLine = false;
        afterReturn = false;
        served = taken;
        offset = -taken;
        rowChars = 0;
    }

    /** How many characters precede those that a new parser would get. It holds while the text is recorded. */
    public long rewindOffset() {
        return forgotten + taken - (afterLine ? 1 : 0);
    }

    /** After this, the text can only be read. */
    public void stopRecording() {
        recording = false;
    }

    /** The character so far beyond what has been taken, or -1 at the end. */
    int peek(int ahead) throws IOException {
        while (taken + ahead >= text.length()) {
            checkLength(ahead);
            if (!fill()) {
                return -1;
            }
        }
        return text.charAt(taken + ahead);
    }

    /** Whether more than a line end has been read and not taken. */
    public boolean hasMoreAtHand() {
        return text.length() - taken > 1;
    }

    public boolean skipByteOrderMark() throws IOException {
        boolean found = peek(0) == Spaces.BYTE_ORDER_MARK;
        taken += found ? 1 : 0;
        return found;
    }

    /** Returns how many lines end in it. */
    public int skipWhiteSpace() throws IOException {
        int lines = 0;
        for (int c = peek(0); c == ' ' || c == '\t' || c == '\r' || c == '\n'; c = peek(0)) {
            lines += endsLine(c, afterReturn) ? 1 : 0;
            afterReturn = c == '\r';
            taken++;
        }
        afterReturn = false;
        return lines;
    }

    /** The text between two of the parser's offsets. */
    public String take(long from, long to) {
        taken = (int) (to - offset);
        return text.substring((int) (from - offset), taken);
    }

    /** The next lines, without the last one's line end; null at the end. */
    @Nullable
    public String takeLines(int count) throws IOException {
        if (afterReturn && peek(0) == '\n') {
            taken++;
        }
        afterReturn = false;
        afterLine = false;
        int length = 0;
        int left = count;
        for (int c = peek(0); c >= 0; c = peek(++length)) {
            afterLine = endsLine(c, afterReturn) && --left == 0;
            afterReturn = c == '\r';
            if (afterLine) {
                break;
            }
        }
        String lines = length > 0 || afterLine ? text.substring(taken, taken + length) : null;
        taken += length + (afterLine ? 1 : 0);
        return lines;
    }

    /** Undoes the last {@link #takeLines}, which returned these. */
    public void giveBack(String lines) {
        taken -= lines.length() + (afterLine ? 1 : 0);
        afterLine = false;
        afterReturn = false;
    }

    public static int lineBreaks(char[] text, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += endsLine(text[i], i > from && text[i - 1] == '\r') ? 1 : 0;
        }
        return count;
    }

    private static boolean endsLine(int c, boolean afterReturn) {
        return c == '\r' || (c == '\n' && !afterReturn);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
