package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.WindowGrid;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the slices and windows of a grid. It remembers recent ones, since all keys ask for the same few. */
final class Slicer {
    private static final int SLICES = 256;

    /** At a tick of early firings, each key asks for all its open windows (the slide-early benchmark). */
    private static final int WINDOWS = 256;

    private static final int SAMPLE = 16;

    private final AlignedWindowAssigner assigner;
    private final Progress progress;
    private final Slice[] slices = new Slice[SLICES];
    private final long[] numbers = new long[WINDOWS];
    private final TimeWindow[] windows = new TimeWindow[WINDOWS];
    private @Nullable WindowGrid grid;

    /** Makes an entry of {@code slices} cover a sixteenth of a slice or less, so that few entries cover two. */
    private int shift;

    Slicer(AlignedWindowAssigner assigner, Progress progress) {
        this.assigner = assigner;
        this.progress = progress;
        Arrays.fill(slices, Slice.NONE);
        // No element has a window with the least number.
        Arrays.fill(numbers, Long.MIN_VALUE);
    }

    /** The grid is fetched late, because the first element chooses the stagger. */
    WindowGrid grid() {
        if (grid == null) {
            grid = assigner.getGrid(progress);
            // Over several windows, since some numbers may have none.
            long slide = grid.end(SAMPLE) / SAMPLE - grid.end(0) / SAMPLE;
            shift = slide <= 0 ? 0 : Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(slide) - 5);
        }
        return grid;
    }

    Slice sliceAt(long time) {
        Slice slice = slices[(int) (time >> shift) & (SLICES - 1)];
        return slice.contains(time) ? slice : miss(time);
    }

    private Slice miss(long time) {
        WindowGrid lines = grid();
        int entry = (int) (time >> shift);
        Slice slice = slices[(entry - 1) & (SLICES - 1)];
        if (!slice.contains(time)) {
            slice = slices[(entry + 1) & (SLICES - 1)];
        }
        if (!slice.contains(time)) {
            long first = lines.first(Times.required(time));
            long last = lines.last(time);
            if (first < last && !assigner.isOverlapping()) {
                throw new IllegalStateException(assigner + " puts the time " + time
                        + " into several windows. Make its isOverlapping return true.");
            }
            slice = new Slice(
                    Math.max(Math.max(lines.end(first - 1), lines.start(last)), Times.NONE + 1),
                    Math.min(lines.end(first), lines.start(last + 1)),
                    first,
                    last,
                    first <= last ? lines.end(first) - 1 : Long.MIN_VALUE);
        }
        slices[entry & (SLICES - 1)] = slice;
        return slice;
    }

    /**
     * Returns the first window from {@code from} through {@code to} whose last millisecond passes a test that all later ones
     * pass too, or else the number after them.
     */
    long firstWindow(long from, long to, LongPredicate test) {
        long low = from;
        long high = to + 1;
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (test.test(grid().end(middle) - 1)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    TimeWindow window(long number) {
        int entry = (int) number & (WINDOWS - 1);
        if (numbers[entry] != number) {
            windows[entry] = new TimeWindow(grid().start(number), grid().end(number));
            numbers[entry] = number;
        }
        return windows[entry];
    }
}
