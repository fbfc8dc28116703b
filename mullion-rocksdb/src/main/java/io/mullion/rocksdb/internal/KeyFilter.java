package io.mullion.rocksdb.internal;

import org.jspecify.annotations.Nullable;

/**
 * Tells of most keys that have no record, so that a new key costs no read. It counts the stored identities by their hash,
 * in four bits each, and so also forgets those that are deleted.
 *
 * <p>Invariant: a counter is the number of stored identities with its hash, or it has once been full and stays so.
 *
 * <p>Cost: O(1) for everything. With n stored keys and m counters, a new key is still read with a chance below n / m.
 */
final class KeyFilter {
    private static final int FULL = 15;
    private static final int PAGE_BYTES = 4096;
    private static final int MOST_BYTES = 32 << 20;

    private final int counters;
    private final int pageBytes;

    /** A page comes with its first key, so a job that stores few keys pays for few. */
    private final byte[] @Nullable [] pages;

    private long bytes;

    /** Takes at most so many bytes, and at least one. */
    KeyFilter(long mostBytes) {
        int size = (int) Math.max(1, Math.min(mostBytes, MOST_BYTES));
        pageBytes = Math.min(size, PAGE_BYTES);
        pages = new byte[size / pageBytes][];
        counters = 2 * pages.length * pageBytes;
    }

    /** Returns the heap that the counters take by now. */
    long bytes() {
        return bytes;
    }

    boolean mayContain(byte[] identity) {
        return countAt(counterOf(identity)) > 0;
    }

    /** Takes an identity that is not stored yet. */
    void add(byte[] identity) {
        change(counterOf(identity), 1);
    }

    /** Takes an identity that is stored. */
    void remove(byte[] identity) {
        change(counterOf(identity), -1);
    }

    private int counterOf(byte[] identity) {
        return (int) ((Integer.toUnsignedLong(ByteHash.of(identity)) * counters) >>> Integer.SIZE);
    }

    private int countAt(int counter) {
        byte[] page = pages[counter / 2 / PAGE_BYTES];
        return page == null ? 0 : (page[counter / 2 % PAGE_BYTES] >> shiftOf(counter)) & FULL;
    }

    private void change(int counter, int by) {
        if (countAt(counter) == FULL) {
            return;
        }
        byte[] page = pages[counter / 2 / PAGE_BYTES];
        if (page == null) {
            page = new byte[pageBytes];
            pages[counter / 2 / PAGE_BYTES] = page;
            bytes += pageBytes;
        }
        page[counter / 2 % PAGE_BYTES] += (byte) (by << shiftOf(counter));
    }

    private static int shiftOf(int counter) {
        return counter % 2 * 4;
    }
}
