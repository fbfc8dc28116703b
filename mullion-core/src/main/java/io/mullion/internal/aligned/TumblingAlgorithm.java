package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Preview;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.util.function.LongConsumer;

/**
 * Windows that do not overlap. Each is one slice, so any function will do.
 *
 * @param <T> the type of the elements
 */
public final class TumblingAlgorithm<T> extends SlicedAlgorithm<T, AlignedKey> {
    /** Creates the algorithm. */
    public TumblingAlgorithm(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner) {
        super(rules, assigner, SortedCells.Extra.NONE);
    }

    @Override
    public AlignedKey newKey() {
        if (!rules.eventTime || rules.lateness > 0) {
            return plainKey();
        }
        int words = contents.isPrimitive() ? contents.packedLength() : 0;
        return words > 1 && words <= AlignedKey.Wide.MOST_WORDS ? new AlignedKey.Wide() : new AlignedKey();
    }

    @Override
    void fire(AlignedKey key, long number, TimeWindow window, Timing timing) {
        if (key.newest == window.getStart()) {
            rules.fire(key, window, timing, key);
        } else {
            fireCell(key, window.getStart(), window, timing);
        }
    }

    @Override
    LongConsumer previewer(AlignedKey key, Preview preview) {
        return number -> {
            TimeWindow window = slicer.window(number);
            rules.preview(key, window, key.newest == window.getStart() ? key : cellAt(key, window.getStart()), preview);
        };
    }
}
