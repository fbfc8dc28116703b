package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Preview;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.util.function.LongConsumer;

/**
 * Overlapping windows whose function promises nothing: each window has its own accumulator, sorted by its number.
 *
 * <p>Cost: one add per element and window, in a tight loop.
 *
 * @param <T> the type of the elements
 */
public final class PerWindowAlgorithm<T> extends AlignedAlgorithm<T, AlignedKey> {
    private final FoldContents<T> fold;

    /** Creates the algorithm. The fold is the rules' contents. */
    public PerWindowAlgorithm(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, FoldContents<T> fold) {
        super(rules, assigner, SortedCells.Extra.NONE);
        this.fold = fold;
    }

    @Override
    public AlignedKey newKey() {
        return plainKey();
    }

    @Override
    void store(AlignedKey key, Slice slice, long from, T element, long timestamp) throws Exception {
        SortedCells windows = cellsOf(key);
        for (long number = from; number <= slice.lastWindow(); ) {
            if (!windows.findNumber(number)) {
                fold.open(scratch);
                windows.insert(number, scratch);
            }
            int run = windows.run(slice.lastWindow() - number + 1);
            fold.addToRun(windows, run, scratch, element, timestamp);
            number += run;
        }
    }

    @Override
    void fire(AlignedKey key, long number, TimeWindow window, Timing timing) {
        fireCell(key, number, window, timing);
    }

    @Override
    long following(AlignedKey key, long number) {
        SortedCells windows = key.cells;
        if (windows != null && windows.findNumber(number)) {
            return number;
        }
        return windows != null && windows.seek(number) ? windows.key() : AlignedKey.NO_WINDOW;
    }

    @Override
    void dropThrough(AlignedKey key, long number) {
        dropCells(key, number + 1);
    }

    @Override
    LongConsumer previewer(AlignedKey key, Preview preview) {
        return number -> rules.preview(key, slicer.window(number), cellAt(key, number), preview);
    }
}
