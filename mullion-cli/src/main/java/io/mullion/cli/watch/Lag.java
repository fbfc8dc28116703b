package io.mullion.cli.watch;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.row.Row;
import io.mullion.table.value.TrustedTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says how far each row is behind the newest before it in its sequence, by the rules of the run's own watermark. */
public final class Lag {
    private final @Nullable Duration maxJump;
    private final List<TrustedTime> sequences = new ArrayList<>();

    /** With {@code --max-jump}, a row that jumps further puts no others behind. */
    public Lag(RunSpec spec) {
        maxJump = spec.watermarks() == null ? null : spec.watermarks().maxJump();
    }

    /** Takes the next row. Returns its lag in milliseconds, which is 0 for one that is in order. */
    public long of(Row row, int sequence) {
        while (sequences.size() <= sequence) {
            sequences.add(new TrustedTime(maxJump));
        }
        TrustedTime newest = sequences.get(sequence);
        long before = newest.watermark();
        newest.see(row.time());
        // The watermark is one millisecond short of the newest time.
        return before < row.time() ? 0 : before + 1 - row.time();
    }
}
