package io.mullion.internal.collections;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list over the start of an array that others share. It copies the array before its first change. */
final class CopyOnWriteList<T> extends AbstractList<T> implements RandomAccess {
    private final Object[] shared;
    private final int sharedSize;
    private @Nullable List<T> own;

    CopyOnWriteList(Object[] shared, int size) {
        this.shared = shared;
        this.sharedSize = size;
    }

    @Override
    @SuppressWarnings("unchecked") // The array holds elements only.
    public T get(int index) {
        return own == null ? (T) shared[Objects.checkIndex(index, sharedSize)] : own.get(index);
    }

    @Override
    public int size() {
        return own == null ? sharedSize : own.size();
    }

    @Override
    public T set(int index, T element) {
        return own().set(index, element);
    }

    @Override
    public void add(int index, T element) {
        modCount++;
        own().add(index, element);
    }

    @Override
    public T remove(int index) {
        modCount++;
        return own().remove(index);
    }

    private List<T> own() {
        if (own == null) {
            own = new ArrayList<>(this);
        }
        return own;
    }

    /** Until the list is changed, this reads the array directly, so that a loop overlaps its elements' cache misses. */
    @Override
    public Iterator<T> iterator() {
        return own != null
                ? own.iterator()
                : new Iterator<>() {
                    private int next;
                    private int removed;
                    private boolean removable;

                    @Override
                    public boolean hasNext() {
                        return next < sharedSize;
                    }

                    @Override
                    @SuppressWarnings("unchecked") // The array holds elements only.
                    public T next() {
                        if (next >= sharedSize) {
                            throw new NoSuchElementException();
                        }
                        removable = true;
                        return (T) shared[next++];
                    }

                    @Override
                    public void remove() {
                        if (!removable) {
                            throw new IllegalStateException(
                                    "There is no element to remove. Call next() before each remove().");
                        }
                        removable = false;
                        CopyOnWriteList.this.remove(next - ++removed);
                    }
                };
    }
}
