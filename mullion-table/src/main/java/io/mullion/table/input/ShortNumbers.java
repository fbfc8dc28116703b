package io.mullion.table.input;

import io.mullion.table.value.Decimal;

/**
 * Reads the commonest numbers straight from bytes: an optional minus, digits, and perhaps a point between two of them.
 */
final class ShortNumbers {
    static final int NOT_READ = -1;

    private static final long ZEROS = ByteWords.repeat('0');
    private static final long ABOVE_NINE = ByteWords.repeat(0x80 - 10);
    private static final int POINT = '.' ^ '0';

    /** The digits of the last number that was read, with its sign. */
    long unscaled;

    /** Returns the number's scale, or {@link #NOT_READ}. */
    int read(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        int first = negative ? from + 1 : from;
        int scale = to - first > 0 && to - first <= Long.BYTES
                ? readWord(bytes, first, to - first)
                : readEach(bytes, first, to);
        unscaled = negative ? -unscaled : unscaled;
        return scale;
    }

    /** Without a loop, whose end a processor cannot foresee when lengths vary. */
    private int readWord(byte[] bytes, int from, int length) {
        // The last digit goes into the highest byte, and zeros come before the first.
        int padding = Byte.SIZE * (Long.BYTES - length);
        long digits = (ByteWords.word(bytes, from) ^ ZEROS) << padding;
        long others = (digits | ((digits & ~ByteWords.HIGH_BITS) + ABOVE_NINE)) & ByteWords.HIGH_BITS;
        int scale = 0;
        if (others != 0) {
            int point = Long.numberOfTrailingZeros(others) & -Byte.SIZE;
            scale = Long.BYTES - 1 - point / Byte.SIZE;
            if ((others & (others - 1)) != 0 || (digits >>> point & 0xFF) != POINT || point == padding || scale == 0) {
                return NOT_READ;
            }
            digits = (digits & (-256L << point)) | (digits & ((1L << point) - 1)) << Byte.SIZE;
        }
        digits = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        digits = (digits * 100 + (digits >>> 16)) & 0x0000FFFF0000FFFFL;
        unscaled = (digits * 10_000 + (digits >>> 32)) & 0xFFFFFFFFL;
        return scale;
    }

    private int readEach(byte[] bytes, int from, int to) {
        if (to <= from || to - from > Decimal.LONG_DIGITS) {
            return NOT_READ;
        }
        long digits = 0;
        int scale = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if ((digit | (9 - digit)) >= 0) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == '.' && scale == 0 && at > from && at < to - 1) {
                scale = to - 1 - at;
            } else {
                return NOT_READ;
            }
        }
        unscaled = digits;
        return scale;
    }
}
