package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.functions.Callback;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Overlapping windows that are put together from slices when they fire.
 *
 * <p>A processing-time window that opens anew at its last millisecond holds only the new elements, which the slices
 * cannot tell apart from the old. So those also go to a cell of their own.
 */
abstract class SlidingAlgorithm<T, S extends SlidingAlgorithm.Key> extends SlicedAlgorithm<T, S> {
    SlidingAlgorithm(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, SortedCells.Extra extra) {
        super(rules, assigner, extra);
    }

    static class Key extends AlignedKey.Clocked {
        /** The contents of the next window to fire, if it has opened anew. */
        @Nullable
        Cell reopened;
    }

    /** Fires a window from its slices, which are all in the sorted cells. */
    abstract void fireSlices(S key, SortedCells slices, TimeWindow window, Timing timing) throws Exception;

    /** Returns what gives the window function copies of what the slices hold for a window. It gets windows in order. */
    abstract Callback<TimeWindow> slicePreviewer(S key, Copier copier);

    @Override
    final LongConsumer previewer(S key, Preview preview) {
        Callback<TimeWindow> fromSlices = slicePreviewer(key, preview.copier);
        return number -> {
            if (key.reopened != null && number == key.nextFiring) {
                rules.preview(key, slicer.window(number), key.reopened, preview);
            } else {
                rules.preview(key, slicer.window(number), fromSlices, preview);
            }
        };
    }

    @Override
    void storeBehind(S key, Slice slice, long from, T element, long timestamp) throws Exception {
        if (!rules.eventTime) {
            if (key.reopened == null) {
                key.reopened = new Cell();
                contents.open(key.reopened);
            }
            contents.add(key.reopened, element, timestamp);
        }
        store(key, slice, from, element, timestamp);
    }

    @Override
    final void fire(S key, long number, TimeWindow window, Timing timing) throws Exception {
        if (key.reopened == null) {
            fireSlices(key, slicesThrough(key, window), window, timing);
        } else {
            rules.fire(key, window, timing, key.reopened);
            contents.drop(key.reopened);
            key.reopened = null;
        }
    }

    /** Returns the key's sorted cells, having made sure that they hold all the slices of a window that has any. */
    final SortedCells slicesThrough(S key, TimeWindow window) {
        if (key.newest < window.getEnd()) {
            moveNewestToCells(key);
        }
        return Objects.requireNonNull(key.cells);
    }

    @Override
    public void write(S key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        out.writeBoolean(key.reopened != null);
        if (key.reopened != null) {
            contents.write(key.reopened, out, storage);
        }
    }

    @Override
    public S read(DataInput in, Storage<T> storage) throws IOException {
        S key = super.read(in, storage);
        if (in.readBoolean()) {
            key.reopened = new Cell();
            contents.read(key.reopened, in, storage);
        }
        return key;
    }
}
