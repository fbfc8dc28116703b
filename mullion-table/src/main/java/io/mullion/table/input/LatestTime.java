package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.TrustedTime;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input's largest trusted time, also through rows that {@code --where} leaves out, so that {@code --fill}
 * reaches it. A condition on the time itself narrows the input, and the rows beyond it do not count.
 */
final class LatestTime {
    final TrustedTime trusted;

    private final RowFilter range;
    private final Values values;
    private final Field timeField;
    private final boolean hasColumn;
    private long recordTime = -1;

    LatestTime(InputSpec spec, @Nullable Duration maxJump) {
        trusted = new TrustedTime(maxJump);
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
                trusted.see(hasColumn ? timeOf(rows, row) : recordTime);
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
}
