package io.mullion.table.input;

import io.mullion.table.error.RowException;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.InputValue;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.TrustedTime;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input's largest trusted time, also through rows that are filtered out, so that {@code --fill} reaches it.
 * A condition on the time alone narrows the input, and the rows beyond it do not count.
 */
final class LatestTime {
    final TrustedTime trusted;

    private final RowFrame frame;
    private final RowFilter range;
    /** Null for a topic without a time column. */
    private final @Nullable Expression time;

    private long recordTime = -1;

    LatestTime(InputSpec spec, @Nullable Duration maxJump) {
        trusted = new TrustedTime(maxJump);
        // Its own, so that these times are in none of the summary's counts.
        frame = RowFrame.of(spec, new ValueParser(spec));
        time = spec.timeColumns().isEmpty()
                ? spec.program().time()
                : InputValue.of(frame.inputOf(frame.fields.get(0)), DataType.TIME);
        range = new RowFilter(spec, frame, condition -> condition.inputs().allMatch(this::isPartOfTime));
    }

    private boolean isPartOfTime(int input) {
        Field field = frame.field(input);
        return field.isTime || (time != null && time.inputs().anyMatch(part -> frame.field(part) == field));
    }

    /** Takes the time of the next row, for a topic without a time column. It is negative if there is none. */
    void setRecordTime(long time) {
        recordTime = time;
    }

    void see(RawRows rows, int row) {
        if (time == null) {
            if (recordTime >= 0) {
                trusted.see(recordTime);
            }
            return;
        }
        try {
            frame.moveTo(rows, row);
            int scale = range.admits() ? time.number(frame) : Row.MISSING;
            if (scale != Row.MISSING) {
                trusted.see(frame.millis(scale));
            }
        } catch (RowException noTime) {
            // A row that is left out may hold anything.
        }
    }
}
