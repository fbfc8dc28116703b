package io.mullion.sketches;

import java.io.DataInput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads and changes the bytes of a {@link Summary} that is still exact and has its own limit. These bytes have version
 * 2. They hold each different word once, and for quantiles also how often the word came.
 *
 * <pre>version:byte width:byte limit:int size:int pending:int (word:long count:long?)... word:long... room</pre>
 *
 * <p>Invariant: the words of the {@code size} entries strictly increase. The {@code pending} words after them are as
 * they came, and are sorted in once they are as many as the entries.
 *
 * <p>Cost: amortised O(log n) for a word, and O(n) for a union.
 */
final class ExactValues {
    static final byte VERSION = 2;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int WIDTH_AT = 1;
    private static final int LIMIT_AT = 2;
    private static final int SIZE_AT = 6;
    private static final int PENDING_AT = 10;
    private static final int HEADER = 14;

    /** Fewer pending words are not worth a sort. */
    private static final int MIN_PENDING = 128;

    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    /** Takes a word that came so many times. */
    interface Visitor {
        void visit(long word, long count);
    }

    private ExactValues() {}

    /** @param counted whether it matters how often a word came */
    static byte[] empty(int limit, boolean counted) {
        if (limit < Summary.EXACT) {
            throw new IllegalArgumentException("The limit of " + limit
                    + " exact values is too low. Give 1,000 or more, or Integer.MAX_VALUE for no limit.");
        }
        byte[] bytes = new byte[HEADER];
        bytes[0] = VERSION;
        bytes[WIDTH_AT] = (byte) (counted ? 2 * Long.BYTES : Long.BYTES);
        INTS.set(bytes, LIMIT_AT, limit);
        return bytes;
    }

    /** How many entries there are, without the pending words. */
    static int size(byte[] bytes) {
        return (int) INTS.get(bytes, SIZE_AT);
    }

    private static int pending(byte[] bytes) {
        return (int) INTS.get(bytes, PENDING_AT);
    }

    static boolean isOverLimit(byte[] bytes) {
        return size(bytes) > (int) INTS.get(bytes, LIMIT_AT);
    }

    private static int entriesEnd(byte[] bytes) {
        return HEADER + size(bytes) * bytes[WIDTH_AT];
    }

    /** How many bytes are in use. */
    static int length(byte[] bytes) {
        return entriesEnd(bytes) + pending(bytes) * Long.BYTES;
    }

    private static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static long word(byte[] bytes, int entry) {
        return longAt(bytes, HEADER + entry * bytes[WIDTH_AT]);
    }

    static long count(byte[] bytes, int entry) {
        return bytes[WIDTH_AT] == Long.BYTES ? 1 : longAt(bytes, HEADER + entry * bytes[WIDTH_AT] + Long.BYTES);
    }

    /** The sum of the counts, with the pending words. */
    static long total(byte[] bytes) {
        long total = pending(bytes);
        for (int i = size(bytes) - 1; i >= 0; i--) {
            total += count(bytes, i);
        }
        return total;
    }

    /** Visits the entries and the pending words, so one word may be visited more than once. */
    static void forEach(byte[] bytes, Visitor visitor) {
        int end = length(bytes);
        for (int i = 0; i < size(bytes); i++) {
            visitor.visit(word(bytes, i), count(bytes, i));
        }
        for (int at = entriesEnd(bytes); at < end; at += Long.BYTES) {
            visitor.visit(longAt(bytes, at), 1);
        }
    }

    /** Returns the bytes with one more word. They may be the given ones, changed. */
    static byte[] add(byte[] bytes, long word) {
        int pending = pending(bytes);
        int end = length(bytes);
        int most = Math.max(MIN_PENDING, size(bytes));
        byte[] grown = bytes;
        if (bytes.length - end < Long.BYTES) {
            long room = Math.min(most - pending, Math.max(pending, size(bytes) / 4) + 1);
            grown = Arrays.copyOf(bytes, arrayLength(end + room * Long.BYTES));
        }
        LONGS.set(grown, end, word);
        INTS.set(grown, PENDING_AT, pending + 1);
        return pending + 1 < most ? grown : sorted(grown);
    }

    /** Returns the same words with none pending. The given bytes stay as they are. */
    static byte[] sorted(byte[] bytes) {
        if (pending(bytes) == 0) {
            return bytes;
        }
        long[] words = new long[pending(bytes)];
        int from = entriesEnd(bytes);
        for (int i = 0; i < words.length; i++) {
            words[i] = longAt(bytes, from + i * Long.BYTES);
        }
        Arrays.sort(words);
        byte[] run = withRoom(bytes, words.length);
        int size = 0;
        int first = 0;
        for (int i = 1; i <= words.length; i++) {
            if (i == words.length || words[i] != words[first]) {
                put(run, size++, words[first], i - first);
                first = i;
            }
        }
        INTS.set(run, SIZE_AT, size);
        return mergeEntries(bytes, run);
    }

    /** Returns new bytes with the words of both, and the limit of the first. */
    static byte[] union(byte[] a, byte[] b) {
        return mergeEntries(sorted(a), sorted(b));
    }

    private static byte[] mergeEntries(byte[] a, byte[] b) {
        int sizeA = size(a);
        int sizeB = size(b);
        int width = a[WIDTH_AT];
        byte[] all = withRoom(a, (long) sizeA + sizeB);
        int size = 0;
        int i = 0;
        int j = 0;
        while (i < sizeA && j < sizeB) {
            long x = word(a, i);
            long y = word(b, j);
            if (x < y) {
                put(all, size++, x, count(a, i++));
            } else if (y < x) {
                put(all, size++, y, count(b, j++));
            } else {
                put(all, size++, x, count(a, i++) + count(b, j++));
            }
        }
        // At most one of the two has entries left.
        int rest = sizeA - i + sizeB - j;
        System.arraycopy(
                i < sizeA ? a : b, HEADER + (i < sizeA ? i : j) * width, all, HEADER + size * width, rest * width);
        INTS.set(all, SIZE_AT, size + rest);
        return length(all) < all.length ? Arrays.copyOf(all, length(all)) : all;
    }

    /** Returns empty bytes with the settings of the given ones. */
    private static byte[] withRoom(byte[] like, long entries) {
        byte[] bytes = new byte[arrayLength(HEADER + entries * like[WIDTH_AT])];
        System.arraycopy(like, 0, bytes, 0, SIZE_AT);
        return bytes;
    }

    private static void put(byte[] bytes, int entry, long word, long count) {
        int at = HEADER + entry * bytes[WIDTH_AT];
        LONGS.set(bytes, at, word);
        if (bytes[WIDTH_AT] > Long.BYTES) {
            LONGS.set(bytes, at + Long.BYTES, count);
        }
    }

    private static int arrayLength(long length) {
        if (length > MAX_ARRAY) {
            throw new IllegalStateException("The different values of one window take more than 2 GB, which is the most"
                    + " that can be kept exactly. Use smaller windows, or accept an estimate.");
        }
        return (int) length;
    }

    /** Reads what follows the version. */
    static byte[] read(DataInput in) throws IOException {
        byte[] header = new byte[HEADER];
        header[0] = VERSION;
        in.readFully(header, 1, HEADER - 1);
        byte[] bytes = Arrays.copyOf(header, length(header));
        in.readFully(bytes, HEADER, bytes.length - HEADER);
        return bytes;
    }
}
