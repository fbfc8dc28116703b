package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The elements, in order of arrival, for a window function.
 *
 * @param <T> the type of the elements
 */
public final class Buffer<T> extends LogContents<T> {
    private final boolean numbered;
    private final FiringSink<T> sink;

    /**
     * Creates the contents.
     *
     * @param numbered whether the cells are slices, whose elements come with their number in the order of arrival in
     *     place of a timestamp
     */
    public Buffer(Supplier<Log<T>> logs, StoredType<T> type, boolean numbered, FiringSink<T> sink) {
        super(logs, type);
        this.numbered = numbered;
        this.sink = sink;
    }

    @Override
    public void add(Cell cell, T element, long timestamp) {
        log(cell).append(element, numbered ? timestamp : Entries.NO_TAG);
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        sink.elements(log(cell).read().snapshot());
        return true;
    }

    @Override
    public void preview(Cell cell, Window window, Copier copier) throws Exception {
        sink.elements(copy(log(cell).read(), copier).snapshot());
    }

    /** As {@link #preview}, for all of some slices. */
    public void previewSlices(SortedCells slices, Copier copier) throws Exception {
        Entries<T> all = new Entries<>(16);
        Cell cell = new Cell();
        for (boolean more = slices.first(); more; more = slices.next()) {
            slices.load(cell);
            all.appendAll(log(cell).read());
        }
        sink.elements(sorted(copy(all, copier)));
    }

    /** Fires the numbered elements of the slices from the cursor up to the key {@code end}, in order of arrival. */
    public void fireSlices(SortedCells slices, long end) throws Exception {
        Entries<T> all = new Entries<>(16);
        Cell cell = new Cell();
        boolean ordered = true;
        do {
            slices.load(cell);
            Entries<T> slice = log(cell).read();
            ordered &= all.size() == 0 || all.tag(all.size() - 1) < slice.tag(0);
            all.appendAll(slice);
        } while (slices.next() && slices.key() < end);
        sink.elements(ordered ? all.snapshot() : sorted(all));
    }

    private static <T> List<T> sorted(Entries<T> entries) {
        long[] numbers = new long[entries.size()];
        Arrays.setAll(numbers, entries::tag);
        Arrays.sort(numbers);
        List<T> list = new ArrayList<>(entries.snapshot());
        for (int i = 0; i < numbers.length; i++) {
            list.set(Arrays.binarySearch(numbers, entries.tag(i)), entries.element(i));
        }
        return list;
    }
}
