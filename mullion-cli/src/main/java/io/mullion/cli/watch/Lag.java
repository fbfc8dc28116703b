package io.mullion.cli.watch;

import io.mullion.cli.row.Row;
import io.mullion.cli.source.Watermarks;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatermarkSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Says how far each row is behind the newest before it in its sequence, by the rules of the run's own watermark. */
public final class Lag {
    private final WatermarkSpec rules;
    private final List<Watermarks> sequences = new ArrayList<>();

    /** With {@code --max-jump}, a row that jumps further puts no others behind. */
    public Lag(RunSpec spec) {
        rules = new WatermarkSpec(
                Duration.ZERO,
                null,
                spec.watermarks() == null ? null : spec.watermarks().maxJump());
    }

    /** Takes the next row. Returns its lag in milliseconds, which is 0 for one that is in order. */
    public long of(Row row, int sequence) {
        while (sequences.size() <= sequence) {
            sequences.add(new Watermarks(rules, (jumping, time, trusted) -> {}));
        }
        Watermarks watermarks = sequences.get(sequence);
        long before = watermarks.current();
        watermarks.afterRow(row);
        // The watermark is one millisecond short of the newest time.
        return before < row.time() ? 0 : before + 1 - row.time();
    }
}
