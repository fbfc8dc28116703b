package io.mullion.cli.input;

import java.io.IOException;
import java.io.Reader;

/**
 * Remembers the text that a parser has read, so that a row can be written again as it came.
 *
 * <p>Taking a piece forgets all before its end, so only the parser's read-ahead stays in memory.
 */
final class Recorder extends Reader {
    private final Reader in;
    private final StringBuilder text = new StringBuilder();
    private long forgotten;
    private int taken;
    private boolean afterReturn;

    Recorder(Reader in) {
        this.in = in;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        text.delete(0, taken);
        forgotten += taken;
        taken = 0;
        int count = in.read(buffer, offset, length);
        if (count > 0) {
            text.append(buffer, offset, count);
        }
        return count;
    }

    /** The text between two offsets from the start of the input. */
    String take(long from, long to) {
        taken = (int) (to - forgotten);
        return text.substring((int) (from - forgotten), taken);
    }

    /** The next lines, without the last one's line end. */
    String takeLines(int count) {
        if (afterReturn && taken < text.length() && text.charAt(taken) == '\n') {
            taken++;
        }
        int start = taken;
        int left = count;
        afterReturn = false;
        while (taken < text.length()) {
            char c = text.charAt(taken++);
            boolean ends = endsLine(c, afterReturn);
            afterReturn = c == '\r';
            if (ends && --left == 0) {
                return text.substring(start, taken - 1);
            }
        }
        return text.substring(start);
    }

    static int lineBreaks(char[] text, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += endsLine(text[i], i > from && text[i - 1] == '\r') ? 1 : 0;
        }
        return count;
    }

    private static boolean endsLine(char c, boolean afterReturn) {
        return c == '\r' || (c == '\n' && !afterReturn);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
