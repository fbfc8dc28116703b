package io.mullion.cli.report;

import io.mullion.cli.spec.Durations;
import java.time.Duration;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds an {@code --out-of-order} under which every row of the run would have been ahead of the watermark. */
final class LateRowAdvice {
    private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1000};

    private final long givenMillis;

    /** How much further back the watermark would have had to be. */
    private long shortfall;

    private boolean anyLate;
    private boolean unknown;

    LateRowAdvice(long givenMillis) {
        this.givenMillis = givenMillis;
    }

    void add(Arrival row, boolean late) {
        anyLate |= late;
        if (row.watermark() != Long.MIN_VALUE) {
            shortfall = Math.max(shortfall, row.watermark() - row.time() + 1);
        } else if (late) {
            // The row met the watermark of a checkpoint, which a watcher is not told.
            unknown = true;
        }
    }

    /** Returns the flag as it is typed, or null if no row was late or the value cannot be known. */
    @Nullable
    String flag() {
        if (!anyLate || unknown) {
            return null;
        }
        long needed = givenMillis + shortfall;
        // Rounding up to a unit of which it has two or more adds less than half.
        long unit = LongStream.of(UNIT_MILLIS)
                .filter(size -> needed >= 2 * size)
                .findFirst()
                .orElse(1);
        return "--out-of-order " + Durations.spell(Duration.ofMillis((needed + unit - 1) / unit * unit));
    }
}
