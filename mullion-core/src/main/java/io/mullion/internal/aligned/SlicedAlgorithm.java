package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one cell for each slice that has elements, by the slice's start: the newest in the key's own cell, the others
 * in its sorted cells. A slice leaves when its last window is cleaned up.
 *
 * <p>Cost: one add per element.
 */
abstract class SlicedAlgorithm<T, S extends AlignedKey> extends AlignedAlgorithm<T, S> {
    SlicedAlgorithm(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, SortedCells.Extra extra) {
        super(rules, assigner, extra);
    }

    @Override
    void store(S key, Slice slice, long from, T element, long timestamp) throws Exception {
        if (slice.start() == key.newest) {
            contents.add(key, element, timestamp);
        } else {
            storeElsewhere(key, slice.start(), element, timestamp);
        }
    }

    /** Takes the elements that fall into the newest slice of their key, as long as that is one and the same. */
    @Override
    public int addWhileQuiet(@Nullable KeyEntry[] keys, Batch<? extends T> batch, int from, int to) {
        if (!rules.eventTime || from == to || !(keys[from] instanceof AlignedKey first) || first.newest == Times.NONE) {
            return from;
        }
        Slice slice = slicer.sliceAt(first.newest);
        if (slice.firstFiring() <= rules.now()) {
            return from;
        }
        int i = from;
        try {
            for (; i < to; i++) {
                long timestamp = batch.timestamp(i);
                if (!(slice.contains(timestamp) && keys[i] instanceof AlignedKey key && key.newest == slice.start())) {
                    break;
                }
                contents.add(key, batch.element(i), timestamp);
            }
        } catch (Exception e) {
            throw Failure.of(e, Objects.requireNonNull(keys[i]).key(), slicer.window(slice.lastWindow()));
        }
        return i;
    }

    private void storeElsewhere(S key, long start, T element, long timestamp) throws Exception {
        boolean latest = key.newest != Times.NONE
                ? start > key.newest
                : key.cells == null || (key.cells.last() && start > key.cells.key());
        if (latest) {
            moveNewestToCells(key);
            key.newest = start;
            contents.open(key);
            contents.add(key, element, timestamp);
            return;
        }
        SortedCells slices = cellsOf(key);
        if (slices.find(start)) {
            slices.load(scratch);
            contents.add(scratch, element, timestamp);
            slices.store(scratch);
        } else {
            contents.open(scratch);
            contents.add(scratch, element, timestamp);
            slices.insert(start, scratch);
        }
    }

    final void moveNewestToCells(S key) {
        if (key.newest != Times.NONE) {
            cellsOf(key).append(key.newest, key);
            key.newest = Times.NONE;
            if (!contents.isPrimitive()) {
                key.ref = null;
            }
        }
    }

    @Override
    final long following(S key, long number) {
        TimeWindow window = slicer.window(number);
        SortedCells slices = key.cells;
        long start = key.newest;
        if (slices != null
                && ((slices.first() && slices.key() >= window.getStart()) || slices.seek(window.getStart()))) {
            start = slices.key();
        } else if (start == Times.NONE || start < window.getStart()) {
            return AlignedKey.NO_WINDOW;
        }
        return start < window.getEnd() ? number : slicer.grid().first(start);
    }

    @Override
    final void dropThrough(S key, long number) {
        long bound = slicer.window(number + 1).getStart();
        dropCells(key, bound);
        if (key.newest != Times.NONE && key.newest < bound) {
            contents.drop(key);
            key.newest = Times.NONE;
        }
    }

    /** Returns a new list of the slices that start from one time up to another, with room for partial results. */
    static SortedCells slicesBetween(AlignedKey key, Contents<?> contents, long from, long to) {
        SortedCells found = new SortedCells(contents, SortedCells.Extra.PARTIAL, 1);
        SortedCells slices = key.cells;
        if (slices != null) {
            Cell slice = new Cell();
            for (boolean more = slices.seek(from); more && slices.key() < to; more = slices.next()) {
                slices.load(slice);
                found.append(slices.key(), slice);
            }
        }
        if (key.newest != Times.NONE && key.newest >= from && key.newest < to) {
            found.append(key.newest, key);
        }
        return found;
    }
}
