package io.mullion.internal.collections;

/**
 * A few consecutive elements of a stream, with their timestamps and the watermarks between them. Each step takes all of
 * them in one short loop, where the processor overlaps the cache misses of one element with those of the next.
 *
 * @param <T> the type of the elements
 */
public final class Batch<T> {
    /** The most elements, and the most watermarks, that a batch holds. */
    public static final int CAPACITY = 128;

    private final Object[] elements = new Object[CAPACITY];
    private final long[] timestamps = new long[CAPACITY];
    private int size;

    private final long[] watermarks = new long[CAPACITY];
    private final int[] positions = new int[CAPACITY];
    private int marks;

    /** Creates an empty batch. */
    public Batch() {}

    /** Adds an element, and tells whether there is room for another. */
    public boolean add(T element, long timestamp) {
        int at = size++;
        elements[at] = element;
        timestamps[at] = timestamp;
        return at < CAPACITY - 1;
    }

    /** Adds a watermark after the last element, unless there is no element or no room. Tells whether it did. */
    public boolean tryToMark(long watermark) {
        if (size == 0 || marks == CAPACITY) {
            return false;
        }
        watermarks[marks] = watermark;
        positions[marks++] = size;
        return true;
    }

    /** Empties the batch. */
    public void clear() {
        size = 0;
        marks = 0;
    }

    /** Counts the elements. */
    public int size() {
        return size;
    }

    /** Returns an element. */
    @SuppressWarnings("unchecked") // Only add stores elements.
    public T element(int index) {
        return (T) elements[index];
    }

    /** Returns an element's timestamp. */
    public long timestamp(int index) {
        return timestamps[index];
    }

    /** Gives out the stretches of elements and the watermarks between them, in order. */
    public void play(Player player) throws Exception {
        int from = 0;
        for (int mark = 0; mark < marks; mark++) {
            player.elements(from, positions[mark]);
            player.watermark(watermarks[mark]);
            from = positions[mark];
        }
        player.elements(from, size);
    }

    /** Takes the parts of a batch. */
    public interface Player {
        /** Takes the elements with indexes from one up to another, excluded. There may be none. */
        void elements(int from, int to) throws Exception;

        /** Takes a watermark. */
        void watermark(long watermark) throws Exception;
    }
}
