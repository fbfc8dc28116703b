package io.mullion.internal.collections;

import io.mullion.internal.util.Times;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tagged elements, in order.
 *
 * <p>Invariant: an entry is never overwritten, so a {@link #snapshot} needs no copy.
 *
 * @param <T> the type of the elements
 */
public class Entries<T> {
    /** The tag of an element that needs none. Such tags take no memory. */
    public static final long NO_TAG = Times.NONE;

    private Object[] elements;
    private long @Nullable [] tags;
    private int size;

    /** Creates an empty list with room for this many entries. */
    public Entries(int capacity) {
        elements = new Object[capacity];
    }

    /** Adds an entry at the end. */
    public final void append(T element, long tag) {
        if (size == elements.length) {
            grow();
        }
        if (tags == null && tag != NO_TAG) {
            tags = new long[elements.length];
            Arrays.fill(tags, 0, size, NO_TAG);
        }
        if (tags != null) {
            tags[size] = tag;
        }
        elements[size++] = element;
    }

    private void grow() {
        int capacity = Math.addExact(size, Math.max(6, size < 128 ? 3 * size : size / 2));
        elements = Arrays.copyOf(elements, capacity);
        if (tags != null) {
            tags = Arrays.copyOf(tags, capacity);
        }
    }

    /** Adds all of another list's entries at the end. */
    public final void appendAll(Entries<T> other) {
        for (int i = 0; i < other.size; i++) {
            append(other.element(i), other.tag(i));
        }
    }

    /** Takes over the entries of another list, which is not used again. */
    public final void replace(Entries<T> other) {
        elements = other.elements;
        tags = other.tags;
        size = other.size;
    }

    /** Returns the number of entries. */
    public final int size() {
        return size;
    }

    /** Returns the element of an entry. */
    @SuppressWarnings("unchecked") // Only append stores elements.
    public final T element(int index) {
        return (T) elements[index];
    }

    /** Returns the tag of an entry. */
    public final long tag(int index) {
        return tags == null ? NO_TAG : tags[index];
    }

    /** Returns the present elements as a list that its holder may keep and change. */
    public final List<T> snapshot() {
        return new CopyOnWriteList<>(elements, size);
    }
}
