package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.functions.Callback;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Overlapping windows with a combinable function. A window is the fold of two parts that meet at a pivot. In the front,
 * each slice holds the fold of itself and the later slices before the pivot. The back is one accumulator of the slices
 * from the pivot on. When a window starts at or after the pivot, its end becomes the new pivot and the front is built
 * again. Nothing is ever subtracted.
 *
 * <p>Cost: amortised O(1) merges per firing. After a late element in the front, or one that fires windows again, the
 * next firing merges all of one window's slices. So does the next after a tick of early firings.
 *
 * @param <T> the type of the elements
 */
public final class TwoStacks<T> extends SlidingAlgorithm<T, TwoStacks.StacksKey> {
    private final FoldContents<T> fold;
    private final Cell total = new Cell();

    /** Creates the algorithm. The fold is combinable, and is the rules' contents. */
    public TwoStacks(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, FoldContents<T> fold) {
        super(rules, assigner, SortedCells.Extra.PARTIAL);
        this.fold = fold;
    }

    /** A key with its pivot. That and the back are stored, so that a restore does not regroup floating-point sums. */
    public static final class StacksKey extends SlidingAlgorithm.Key {
        private long pivot = Times.NONE;

        /** The back holds the slices from the pivot up to here. */
        private long backEnd = Times.NONE;

        private final Cell back = new Cell();
        private boolean frontBuilt;

        private StacksKey() {}
    }

    @Override
    public StacksKey newKey() {
        return new StacksKey();
    }

    @Override
    void storeBehind(StacksKey key, Slice slice, long from, T element, long timestamp) throws Exception {
        super.storeBehind(key, slice, from, element, timestamp);
        if (slice.start() < key.pivot) {
            key.frontBuilt = false;
        } else if (slice.start() < key.backEnd) {
            fold.add(key.back, element, timestamp);
        }
    }

    @Override
    void fireSlices(StacksKey key, SortedCells slices, TimeWindow window, Timing timing) throws Exception {
        assemble(key, slices, window, total);
        rules.fire(key, window, timing, total);
    }

    /** The stacks only move forward, so the windows are put together oldest first, and then fired newest first. */
    @Override
    void fireLate(StacksKey key, long from, long to) throws Exception {
        SortedCells slices = slicesThrough(key, slicer.window(to - 1));
        key.pivot = Times.NONE;
        Cell[] totals = new Cell[Math.toIntExact(to - from)];
        for (int i = 0; i < totals.length; i++) {
            totals[i] = new Cell();
            assemble(key, slices, slicer.window(from + i), totals[i]);
        }
        for (int i = totals.length - 1; i >= 0; i--) {
            rules.fire(key, slicer.window(from + i), Timing.LATE, totals[i]);
        }
    }

    /** The stacks have moved past windows that have yet to end, and over slices that may change, so they start again. */
    @Override
    void afterEarlyFirings(StacksKey key) {
        key.pivot = Times.NONE;
    }

    /** Fills a cell with a new accumulator, which the function may keep or change. */
    private void assemble(StacksKey key, SortedCells slices, TimeWindow window, Cell into) throws Exception {
        long start = window.getStart();
        long end = window.getEnd();
        if (start >= key.pivot) {
            key.pivot = end;
            key.frontBuilt = false;
            fold.open(key.back);
        } else {
            for (boolean more = slices.seek(key.backEnd); more && slices.key() < end; more = slices.next()) {
                slices.load(scratch);
                fold.merge(key.back, scratch);
            }
        }
        key.backEnd = end;
        if (!key.frontBuilt) {
            slices.seek(key.pivot);
            if (slices.previous()) {
                fold.buildPartials(slices, start);
            }
            key.frontBuilt = true;
        }
        fold.open(into);
        slices.first();
        if ((slices.key() >= start || slices.seek(start)) && slices.key() < key.pivot) {
            slices.loadPartial(scratch);
            fold.merge(into, scratch);
        }
        fold.merge(into, key.back);
    }

    @Override
    Callback<TimeWindow> slicePreviewer(StacksKey key, Copier copier) {
        PreviewStacks<T> stacks = new PreviewStacks<>(fold, key);
        return window -> fold.fire(stacks.total(window), window);
    }

    @Override
    public void write(StacksKey key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        out.writeLong(key.pivot);
        if (key.pivot != Times.NONE) {
            out.writeLong(key.backEnd);
            fold.write(key.back, out, storage);
        }
    }

    @Override
    public StacksKey read(DataInput in, Storage<T> storage) throws IOException {
        StacksKey key = super.read(in, storage);
        key.pivot = in.readLong();
        if (key.pivot != Times.NONE) {
            key.backEnd = in.readLong();
            fold.read(key.back, in, storage);
        }
        return key;
    }
}
