package io.mullion.table.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Looks at eight bytes at a time. A word has its first byte lowest. A test sets the high bit of the first byte that
 * passes it, and may set those of later ones falsely.
 */
public final class ByteWords {
    /** An array must have so many bytes beyond its content, which may hold anything. */
    public static final int SLACK = 2 * Long.BYTES;

    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ONES = 0x0101010101010101L;

    /** Creating it takes some milliseconds, which a small input need not pay. */
    private static final class Handle {
        static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    }

    private ByteWords() {}

    public static long word(byte[] bytes, int at) {
        return (long) Handle.WORDS.get(bytes, at);
    }

    /** Returns a word with only its first so many bytes, or all of them if that is eight or more. */
    static long word(byte[] bytes, int at, int count) {
        return count >= Long.BYTES ? word(bytes, at) : word(bytes, at) & ((1L << (Byte.SIZE * count)) - 1);
    }

    /** Returns a word of one ASCII character. */
    public static long repeat(int character) {
        return ONES * character;
    }

    /** Tests for the byte of a repeated word. Only the high bits of the answer count. */
    public static long equal(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - ONES) & ~difference;
    }

    /** Tests for a byte below that of a repeated word, or beyond ASCII. Only the high bits of the answer count. */
    public static long belowOrHigh(long word, long repeated) {
        return (word - repeated) | word;
    }

    /** Returns the index of the first byte whose high bit is set. */
    public static int first(long highBits) {
        return Long.numberOfTrailingZeros(highBits) >>> 3;
    }

    /** Returns the place after the next line feed, or {@code end} if there is none before that. */
    public static int afterLine(byte[] bytes, int from, int end) {
        for (int at = from; at < end; at++) {
            if (bytes[at] == '\n') {
                return at + 1;
            }
        }
        return end;
    }
}
