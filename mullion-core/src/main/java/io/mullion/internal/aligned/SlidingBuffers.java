package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.functions.Callback;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.contents.Buffer;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Storage;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Overlapping windows whose function sees the elements. Each element is buffered once, in its slice, with a number that
 * restores the order of arrival.
 *
 * @param <T> the type of the elements
 */
public final class SlidingBuffers<T> extends SlidingAlgorithm<T, SlidingBuffers.NumberingKey> {
    private final Buffer<T> buffer;

    /** Creates the algorithm. The buffer is numbered, and is the rules' contents. */
    public SlidingBuffers(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, Buffer<T> buffer) {
        super(rules, assigner, SortedCells.Extra.NONE);
        this.buffer = buffer;
    }

    /** A key that numbers its elements. */
    public static final class NumberingKey extends SlidingAlgorithm.Key {
        private long arrivals;

        private NumberingKey() {}
    }

    @Override
    public NumberingKey newKey() {
        return new NumberingKey();
    }

    @Override
    void store(NumberingKey key, Slice slice, long from, T element, long timestamp) throws Exception {
        super.store(key, slice, from, element, key.arrivals++);
    }

    /** The tight loop would not number the elements. */
    @Override
    public int addWhileQuiet(@Nullable KeyEntry[] keys, Batch<? extends T> batch, int from, int to) {
        return from;
    }

    @Override
    void fireSlices(NumberingKey key, SortedCells slices, TimeWindow window, Timing timing) {
        slices.seek(window.getStart());
        rules.begin(key, window, timing);
        try {
            buffer.fireSlices(slices, window.getEnd());
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
    }

    @Override
    Callback<TimeWindow> slicePreviewer(NumberingKey key, Copier copier) {
        return window -> buffer.previewSlices(slicesBetween(key, buffer, window.getStart(), window.getEnd()), copier);
    }

    @Override
    public void write(NumberingKey key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        out.writeLong(key.arrivals);
    }

    @Override
    public NumberingKey read(DataInput in, Storage<T> storage) throws IOException {
        NumberingKey key = super.read(in, storage);
        key.arrivals = in.readLong();
        return key;
    }
}
