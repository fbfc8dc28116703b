package io.mullion.table.log;

import io.mullion.table.value.Spaces;
import java.util.Arrays;

/**
 * The text of one line, and where its used fields are. A value that differs from its spelling is written behind the
 * line.
 */
final class LogLine {
    static final int ABSENT = -1;

    /** By field. */
    final int[] starts;

    final int[] ends;

    char[] chars = new char[512];
    int length;

    /** The end of the line and of all that has been written behind it. */
    int used;

    LogLine(int fields) {
        starts = new int[fields];
        ends = new int[fields];
    }

    void load(String text) {
        begin(text.length());
        text.getChars(0, length, chars, 0);
    }

    void loadAscii(byte[] bytes, int from, int to) {
        begin(to - from);
        char[] into = chars;
        for (int i = 0; i < to - from; i++) {
            into[i] = (char) bytes[from + i];
        }
    }

    private void begin(int count) {
        if (chars.length < count) {
            chars = new char[count + count / 2];
        }
        length = count;
        used = count;
        Arrays.fill(starts, ABSENT);
    }

    boolean isBlank() {
        return afterSpaces(0) == length;
    }

    boolean isSpace(int at) {
        return chars[at] == ' ' || chars[at] == '\t';
    }

    int afterSpaces(int from) {
        int at = from;
        while (at < length && isSpace(at)) {
            at++;
        }
        return at;
    }

    int afterWord(int from) {
        int at = from;
        while (at < length && !isSpace(at)) {
            at++;
        }
        return at;
    }

    /** Whether the line has this character there. */
    boolean has(int at, char c) {
        return at < length && chars[at] == c;
    }

    /** Returns the place of the next quote that no backslash escapes, or -1. */
    int nextQuote(int from) {
        for (int at = from; at < length; at++) {
            if (chars[at] == '"') {
                return at;
            }
            if (chars[at] == '\\') {
                at++;
            }
        }
        return -1;
    }

    /** Returns the place of a character between two others, or -1. */
    int indexOf(char c, int from, int to) {
        for (int at = from; at < to; at++) {
            if (chars[at] == c) {
                return at;
            }
        }
        return -1;
    }

    String text(int from, int to) {
        return new String(chars, from, to - from);
    }

    boolean hasField(int field) {
        return starts[field] != ABSENT;
    }

    void set(int field, int from, int to) {
        starts[field] = from;
        ends[field] = to;
    }

    void append(char c) {
        if (used == chars.length) {
            chars = Arrays.copyOf(chars, used + used / 2);
        }
        chars[used++] = c;
    }

    void append(String text) {
        for (int i = 0; i < text.length(); i++) {
            append(text.charAt(i));
        }
    }

    /** Appends a field as it is, without the spaces around it. */
    void appendField(int field) {
        int from = Spaces.start(chars, starts[field], ends[field]);
        int to = Spaces.end(chars, from, ends[field]);
        for (int at = from; at < to; at++) {
            append(chars[at]);
        }
    }
}
