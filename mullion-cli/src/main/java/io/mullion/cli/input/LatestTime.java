package io.mullion.cli.input;

import io.mullion.cli.error.BadValueException;
import io.mullion.cli.spec.InputSpec;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input's largest trusted time, also through rows that {@code --where} leaves out, so that {@code --fill}
 * reaches it. A condition on the time itself narrows the input, and the rows beyond it do not count.
 */
final class LatestTime implements WatermarkOutput {
    private final WatermarkGenerator<Long> generator;
    private final RowFilter range;
    private final Values values;
    private final Field timeField;
    private final boolean hasColumn;
    private long recordTime = -1;
    private long watermark = Long.MIN_VALUE;

    LatestTime(InputSpec spec, @Nullable Duration maxJump) {
        WatermarkStrategy<Long> strategy = WatermarkStrategy.forMonotonousTimestamps();
        generator = (maxJump == null ? strategy : strategy.withMaxJump(maxJump)).createWatermarkGenerator(() -> 0);
        // Its own, so that these times are in none of the summary's counts.
        values = new Values(spec);
        range = new RowFilter(spec, values).onTimeAlone();
        timeField = Field.allOf(spec).get(0);
        hasColumn = timeField.isTime;
    }

    /** Takes the time of the next row, for a topic without a time column. It is negative if there is none. */
    void setRecordTime(long time) {
        recordTime = time;
    }

    void see(RawRows rows, int row) {
        try {
            if (hasColumn ? range.admits(rows, row) : recordTime >= 0) {
                long time = hasColumn ? timeOf(rows, row) : recordTime;
                generator.onEvent(time, time, this);
                generator.onPeriodicEmit(this);
            }
        } catch (Flaw | BadValueException noTime) {
            // A row that is left out may hold anything.
        }
    }

    private long timeOf(RawRows rows, int row) {
        int end = rows.end(row, timeField.index);
        int start = Spaces.start(rows.text, rows.start(row, timeField.index), end);
        return values.time(rows, row, timeField, start, Spaces.end(rows.text, start, end));
    }

    /** Returns the millisecond before that time. */
    long watermark() {
        return watermark;
    }

    @Override
    public void emitWatermark(Watermark raised) {
        watermark = Math.max(watermark, raised.timestamp());
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
