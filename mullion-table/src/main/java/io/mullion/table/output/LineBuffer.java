package io.mullion.table.output;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;

/** One line of output. It spells numbers as {@link Decimal#format} does, without a string for each. */
final class LineBuffer {
    /** A sign, a zero, a point and the digits of a long. */
    private static final int LONGEST_NUMBER = 22;

    private final char[] digits = new char[LONGEST_NUMBER];
    private char[] chars = new char[256];
    private int length;

    boolean isEmpty() {
        return length == 0;
    }

    void append(char character) {
        makeRoom(1);
        chars[length++] = character;
    }

    void append(String text) {
        makeRoom(text.length());
        text.getChars(0, text.length(), chars, length);
        length += text.length();
    }

    /** Takes a number of which up to 18 digits follow the point. */
    void append(long unscaled, int scale) {
        int at = digits.length;
        long rest = unscaled;
        for (int place = -scale; place <= 0 || rest != 0; place++, rest /= 10) {
            int digit = (int) Math.abs(rest % 10);
            if (place == 0 && at < digits.length) {
                digits[--at] = '.';
            }
            if (place >= 0 || digit != 0 || at < digits.length) {
                digits[--at] = (char) ('0' + digit);
            }
        }
        if (unscaled < 0) {
            digits[--at] = '-';
        }
        makeRoom(digits.length);
        System.arraycopy(digits, at, chars, length, digits.length - at);
        length += digits.length - at;
    }

    private void makeRoom(int more) {
        if (length + more > chars.length) {
            chars = Arrays.copyOf(chars, 2 * (length + more));
        }
    }

    /** Writes the line, and begins the next. */
    void writeTo(Writer out) throws IOException {
        int count = length;
        length = 0;
        out.write(chars, 0, count);
    }
}
