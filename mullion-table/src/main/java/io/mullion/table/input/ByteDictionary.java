package io.mullion.table.input;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Gives each different spelling a code, so that a value which has been seen costs no decoding and no allocation.
 *
 * <p>Invariant: an entry of {@link #values} never changes, so batches on other threads can share the array. Memory is
 * bounded by starting afresh between two batches.
 *
 * @param <V> the type of the values
 */
final class ByteDictionary<V> {
    static final int ABSENT = -1;

    private static final byte[] SHORT = {};
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final int FIRST_VALUES = 128;

    /** Few spellings then miss their own slot, which costs a wrong guess of the processor. */
    private static final int SLOTS_FOR_A_VALUE = 4;

    /** A batch's worth, which stays in the processor's cache. */
    private static final int SMALL_VALUES = 4096;

    private static final int SMALL_BATCHES = 256;
    private static final int MOST_PROBES = 16;
    private static final int INLINE_BYTES = 2 * Long.BYTES;
    private static final int ENTRY_BYTES = 250;
    private static final long MOST_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 128);

    /** A slot is three words: the first two of the spelling, and its length above one more than its code. */
    private static final int WORDS = 3;

    private final IntFunction<V[]> arrays;
    private long[] slots;
    private V[] values;

    /** By code: the spellings that are longer than two words, and else an empty one. */
    private byte[][] spellings;

    private int shift = Long.SIZE - Integer.numberOfTrailingZeros(FIRST_VALUES * SLOTS_FOR_A_VALUE);
    private int size;
    private long bytes;
    /** Since it last forgot all. */
    private int batches;
    /** For how many more batches it forgets all after each. */
    private int smallFor;

    ByteDictionary(IntFunction<V[]> arrays) {
        this.arrays = arrays;
        slots = new long[FIRST_VALUES * SLOTS_FOR_A_VALUE * WORDS];
        values = arrays.apply(FIRST_VALUES);
        spellings = new byte[FIRST_VALUES][];
    }

    /**
     * Empties the dictionary if it has grown large. If it has also grown fast, few spellings repeat, so it is kept
     * small for a while.
     */
    void betweenBatches() {
        batches++;
        if (smallFor > 0) {
            smallFor--;
            forget(Math.min(values.length, SMALL_VALUES));
        } else if (bytes > MOST_BYTES) {
            smallFor = size / batches > SMALL_VALUES / 4 ? SMALL_BATCHES : 0;
            forget(smallFor > 0 ? SMALL_VALUES : values.length);
        }
    }

    private void forget(int capacity) {
        if (capacity == values.length) {
            Arrays.fill(slots, 0);
        } else {
            slots = new long[capacity * SLOTS_FOR_A_VALUE * WORDS];
            shift = Long.SIZE - Integer.numberOfTrailingZeros(capacity * SLOTS_FOR_A_VALUE);
        }
        values = arrays.apply(capacity);
        spellings = new byte[capacity][];
        size = 0;
        bytes = 0;
        batches = 0;
    }

    V[] values() {
        return values;
    }

    int find(byte[] text, int from, int to) {
        int length = to - from;
        long first = ByteWords.word(text, from, length);
        long second = length > Long.BYTES ? ByteWords.word(text, from + Long.BYTES, length - Long.BYTES) : 0;
        int slot = home(first, second, text, from, length);
        for (int probe = 0; probe < MOST_PROBES && slots[slot + 2] != 0; probe++, slot = next(slot)) {
            long entry = slots[slot + 2];
            if (slots[slot] == first && slots[slot + 1] == second && entry >>> Integer.SIZE == length) {
                int code = (int) entry - 1;
                if (length <= INLINE_BYTES || Arrays.equals(spellings[code], 0, length, text, from, to)) {
                    return code;
                }
            }
        }
        return ABSENT;
    }

    private int home(long first, long second, byte[] text, int from, int length) {
        long hash = (Long.rotateLeft(first * GOLDEN, 29) + second) * GOLDEN;
        for (int at = INLINE_BYTES; at < length; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) + ByteWords.word(text, from + at, length - at)) * GOLDEN;
        }
        return WORDS * (int) (hash >>> shift);
    }

    private int next(int slot) {
        return slot + WORDS == slots.length ? 0 : slot + WORDS;
    }

    /** Returns the code of a new value. */
    int add(byte[] text, int from, int to, V value) {
        if (size == values.length) {
            grow();
        }
        int length = to - from;
        values[size] = value;
        spellings[size] = length > INLINE_BYTES ? Arrays.copyOfRange(text, from, to + ByteWords.SLACK) : SHORT;
        bytes += ENTRY_BYTES + 3L * length;
        long second = length > Long.BYTES ? ByteWords.word(text, from + Long.BYTES, length - Long.BYTES) : 0;
        place(ByteWords.word(text, from, length), second, (long) length << Integer.SIZE | (size + 1));
        return size++;
    }

    /** A spelling that finds no slot nearby is simply never found, so no input can make a look-up slow. */
    private void place(long first, long second, long entry) {
        int slot = home(first, second, spellings[(int) entry - 1], 0, (int) (entry >>> Integer.SIZE));
        for (int probe = 0; probe < MOST_PROBES; probe++, slot = next(slot)) {
            if (slots[slot + 2] == 0) {
                slots[slot] = first;
                slots[slot + 1] = second;
                slots[slot + 2] = entry;
                return;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        shift--;
        values = Arrays.copyOf(values, 2 * size);
        spellings = Arrays.copyOf(spellings, 2 * size);
        for (int slot = 0; slot < old.length; slot += WORDS) {
            if (old[slot + 2] != 0) {
                place(old[slot], old[slot + 1], old[slot + 2]);
            }
        }
    }
}
