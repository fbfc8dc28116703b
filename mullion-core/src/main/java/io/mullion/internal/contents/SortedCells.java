package io.mullion.internal.contents;

import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cells in order of a {@code long} key, with a cursor. An entry is a key, its cell and any {@link Extra}.
 *
 * <p>Entries that arrive in about their order stay in one array, used as a queue. An insertion or a removal that would
 * move more than {@value #UNPAGED} entries first cuts that array into {@link SortedCellPages}, in which none moves more
 * than {@value #PAGE}. The fields here are then those of the page at the cursor, and no page is empty.
 *
 * <p>Cost: amortised O(1) at either end and O(log n) elsewhere.
 */
public final class SortedCells {
    private static final int UNPAGED = 256;
    private static final int PAGE = 64;
    private static final @Nullable Object[] NO_REFS = {};

    /** What an entry has besides its key and its cell. */
    public enum Extra {
        NONE,
        /** A second cell, for a partial result. */
        PARTIAL,
        /** A second {@code long}. */
        MARK
    }

    /** The words of a cell, or 0 if it is an object. */
    private final byte width;

    private final byte wordsPerEntry;
    private final byte refsPerEntry;

    /** For each entry its key, then its cells if they are primitive, then its mark. */
    long[] words;

    @Nullable
    Object[] refs;

    int head;
    int tail;
    int at;
    private @Nullable SortedCellPages pages;

    /** Creates an empty list with room for {@code capacity} entries, which is at least 1. */
    public SortedCells(Contents<?> contents, Extra extra, int capacity) {
        int cells = extra == Extra.PARTIAL ? 2 : 1;
        width = (byte) (contents.isPrimitive() ? contents.packedLength() : 0);
        wordsPerEntry = (byte) (1 + cells * width + (extra == Extra.MARK ? 1 : 0));
        refsPerEntry = (byte) (contents.isPrimitive() ? 0 : cells);
        words = new long[capacity * wordsPerEntry];
        refs = newRefs(capacity);
    }

    /** Creates an empty directory of pages. */
    SortedCells() {
        width = 0;
        wordsPerEntry = 2;
        refsPerEntry = 2;
        words = new long[4 * wordsPerEntry];
        refs = newRefs(4);
    }

    private @Nullable Object[] newRefs(int count) {
        return refsPerEntry == 0 ? NO_REFS : new Object[count * refsPerEntry];
    }

    /** Tells whether there is no entry. */
    public boolean isEmpty() {
        return head == tail;
    }

    boolean isSingle() {
        return pages == null && tail - head == 1;
    }

    /** Counts the entries, in time proportional to the pages. */
    public int size() {
        return pages == null ? tail - head : pages.size();
    }

    /** Returns the number of entries that the cursor's page has room for. */
    int capacity() {
        return words.length / wordsPerEntry;
    }

    /** Returns the key of the entry at the cursor. */
    public long key() {
        return keyAt(at);
    }

    private long keyAt(int index) {
        return words[index * wordsPerEntry];
    }

    /** Returns the mark of the entry at the cursor. */
    public long mark() {
        return words[(at + 1) * wordsPerEntry - 1];
    }

    /** Sets the mark of the entry at the cursor. */
    public void setMark(long mark) {
        words[(at + 1) * wordsPerEntry - 1] = mark;
    }

    /** Copies the cell at the cursor into the given one. */
    public void load(Cell cell) {
        load(cell, 0);
    }

    /** Copies the partial result at the cursor into a cell. */
    public void loadPartial(Cell cell) {
        load(cell, 1);
    }

    private void load(Cell cell, int column) {
        if (width == 1) {
            cell.bits = words[at * wordsPerEntry + 1 + column];
        } else if (width > 1) {
            cell.copyWordsFrom(words, at * wordsPerEntry + 1 + column * width, width);
        } else {
            cell.ref = refs[at * refsPerEntry + column];
        }
    }

    /** Copies a cell into the entry at the cursor. */
    public void store(Cell cell) {
        store(cell, 0);
    }

    /** Copies a cell into the partial result at the cursor. */
    public void storePartial(Cell cell) {
        store(cell, 1);
    }

    private void store(Cell cell, int column) {
        if (width == 1) {
            words[at * wordsPerEntry + 1 + column] = cell.bits;
        } else if (width > 1) {
            cell.copyWordsTo(words, at * wordsPerEntry + 1 + column * width, width);
        } else {
            refs[at * refsPerEntry + column] = cell.ref;
        }
    }

    /** Moves to the first entry, if there is one. */
    public boolean first() {
        if (pages != null) {
            pages.turnToFirst();
        }
        at = head;
        return head < tail;
    }

    /** Moves to the last entry, if there is one. */
    public boolean last() {
        if (pages != null) {
            pages.turnToLast();
        }
        at = tail - 1;
        return head < tail;
    }

    /** Moves to the next entry, if there is one. */
    public boolean next() {
        return ++at < tail || nextPage();
    }

    private boolean nextPage() {
        if (pages == null || !pages.turnToNext()) {
            return false;
        }
        at = head;
        return true;
    }

    /** Moves to the entry before the cursor, if there is one. */
    public boolean previous() {
        if (--at >= head) {
            return true;
        }
        if (pages == null || !pages.turnToPrevious()) {
            return false;
        }
        at = tail - 1;
        return true;
    }

    /** Moves to the first entry whose key is at least this, or else to just after the last entry and returns false. */
    public boolean seek(long key) {
        locate(key);
        return at < tail || nextPage();
    }

    /** Moves to the entry with this key, or else to where {@link #insert} puts it and returns false. */
    public boolean find(long key) {
        locate(key);
        return at < tail && keyAt(at) == key;
    }

    /** As {@link #find}, but in O(1) where the keys are consecutive numbers. */
    public boolean findNumber(long key) {
        if (head < tail) {
            long distance = key - keyAt(head);
            if (distance >= 0 && distance < tail - head && keyAt(head + (int) distance) == key) {
                at = head + (int) distance;
                return true;
            }
        }
        return find(key);
    }

    /** Counts the entries of this page, from the cursor on and at most {@code limit}, whose keys are consecutive. */
    public int run(long limit) {
        int low = 1;
        int high = (int) Math.min(limit, tail - at);
        for (int tried = high; low < high; tried = (low + high + 1) >>> 1) {
            if (keyAt(at + tried - 1) - key() == tried - 1) {
                low = tried;
            } else {
                high = tried - 1;
            }
        }
        return low;
    }

    private void locate(long key) {
        if (pages != null) {
            pages.turnTo(key);
        }
        // Most keys belong near the end, so the search walks back from there, and gallops once it has passed a page.
        // The loads of even steps overlap, and bring in the entries that an insertion will move.
        int low = head;
        int high = tail;
        for (int step = 1; high - step >= low; step = tail - high < 3 ? 1 : tail - high < UNPAGED ? 4 : 2 * step) {
            if (keyAt(high - step) < key) {
                low = high - step + 1;
                break;
            }
            high -= step;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keyAt(middle) < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        at = low;
    }

    /** Adds an entry whose key is above all others, and moves to it. */
    public void append(long key, Cell cell) {
        last();
        at = tail;
        insert(key, cell);
    }

    /** Adds an entry where {@link #find} has just failed to find its key, and moves to it. */
    public void insert(long key, Cell cell) {
        if (isFarFromEnd()) {
            cutIntoPages();
            locate(key);
        }
        if (tail * wordsPerEntry == words.length) {
            makeRoom();
        }
        if (at < tail) {
            copy(at, words, refs, at + 1, tail - at);
        }
        tail++;
        words[at * wordsPerEntry] = key;
        store(cell);
    }

    private void copy(int from, long[] toWords, @Nullable Object[] toRefs, int to, int count) {
        System.arraycopy(words, from * wordsPerEntry, toWords, to * wordsPerEntry, count * wordsPerEntry);
        if (refsPerEntry != 0) {
            System.arraycopy(refs, from * refsPerEntry, toRefs, to * refsPerEntry, count * refsPerEntry);
        }
    }

    /** Moves the entries to the start of their arrays, or to new ones if that frees too little or far too much. */
    private void makeRoom() {
        int count = tail - head;
        if (head > count / 16 && head <= 4 * count + 8) {
            copy(head, words, refs, 0, count);
            Arrays.fill(refs, count * refsPerEntry, tail * refsPerEntry, null);
        } else {
            int capacity = count + Math.max(count < UNPAGED ? count / 4 : count / 2, Math.min(count + 1, 4));
            long[] newWords = new long[Math.multiplyExact(capacity, wordsPerEntry)];
            @Nullable Object[] newRefs = newRefs(capacity);
            copy(head, newWords, newRefs, 0, count);
            words = newWords;
            refs = newRefs;
        }
        at -= head;
        head = 0;
        tail = count;
    }

    private boolean isFarFromEnd() {
        return tail - at > (pages == null ? UNPAGED : PAGE);
    }

    /** Replaces the cursor's page by pages that are half full. */
    private void cutIntoPages() {
        if (pages == null) {
            pages = new SortedCellPages(this);
        }
        long[] allWords = words;
        @Nullable Object[] allRefs = refs;
        int from = head;
        int end = tail;
        for (int left = (end - from) / (PAGE / 2); left > 0; left--) {
            int count = (end - from) / left;
            if (words != allWords) {
                pages.add(allWords[from * wordsPerEntry]);
            }
            int capacity = count + count / 4;
            words = new long[capacity * wordsPerEntry];
            System.arraycopy(allWords, from * wordsPerEntry, words, 0, count * wordsPerEntry);
            refs = newRefs(capacity);
            System.arraycopy(allRefs, from * refsPerEntry, refs, 0, count * refsPerEntry);
            head = 0;
            tail = count;
            from += count;
        }
    }

    /** Removes the entry at the cursor. Moves to the next, if there is one. */
    public boolean remove() {
        if (at > head && isFarFromEnd()) {
            long key = key();
            cutIntoPages();
            locate(key);
        }
        int freed = at;
        if (at == head) {
            at = ++head;
        } else {
            freed = --tail;
            copy(at + 1, words, refs, at, tail - at);
        }
        for (int column = 0; column < refsPerEntry; column++) {
            refs[freed * refsPerEntry + column] = null;
        }
        if (head < tail) {
            return at < tail || nextPage();
        }
        if (pages == null) {
            head = tail = at = 0;
            return false;
        }
        boolean more = pages.removeOpen();

        at = more ? head : tail;
        if (pages.isSingle()) {
            pages = null;
        }
        return more;
    }

    /** Writes the entries, without their extras. */
    public <T> void write(Contents<T> contents, DataOutput out, Storage<T> storage) throws IOException {
        out.writeInt(size());
        Cell cell = new Cell();
        for (boolean more = first(); more; more = next()) {
            out.writeLong(key());
            load(cell);
            contents.write(cell, out, storage);
        }
    }

    /** Reads what {@link #write} wrote. */
    public static <T> SortedCells read(Contents<T> contents, Extra extra, DataInput in, Storage<T> storage)
            throws IOException {
        int size = in.readInt();
        SortedCells cells = new SortedCells(contents, extra, size + 1);
        Cell cell = new Cell();
        for (int i = 0; i < size; i++) {
            long key = in.readLong();
            contents.read(cell, in, storage);
            cells.append(key, cell);
        }
        return cells;
    }

    /** Reads both ends, to bring them into the processor's cache. The result means nothing. */
    public int touch() {
        return isEmpty() ? 0 : (int) (keyAt(head) + keyAt(tail - 1));
    }
}
