package io.mullion.table.input;

import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.DecimalColumn;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.TextNormalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts into a batch what expressions give for the row of a frame: its time, its key, and some numbers and texts. */
final class ComputedColumns {
    private final RowFrame frame;
    private final @Nullable Expression time;
    private final String timeName;
    private final Expression[] key;
    private final RowProgram.Computed[] values;
    private boolean lacksValues;
    private long textLength;

    private ComputedColumns(InputSpec spec, RowFrame frame) {
        this.frame = frame;
        this.time = spec.program().time();
        this.timeName = String.valueOf(spec.columns().time());
        this.key = spec.program().key().toArray(new Expression[0]);
        this.values = spec.program().values().toArray(new RowProgram.Computed[0]);
    }

    /** Null if there are none. */
    static @Nullable ComputedColumns of(InputSpec spec, RowFrame frame) {
        return spec.program().computes() ? new ComputedColumns(spec, frame) : null;
    }

    /** Names what counts of missing values are kept for: the fields, and then the computed values. */
    static List<String> countedNames(InputSpec spec) {
        List<String> names = new ArrayList<>();
        for (Field field : Field.allOf(spec)) {
            names.add(field.name);
        }
        for (RowProgram.Computed value : spec.program().values()) {
            names.add(value.label());
        }
        return names;
    }

    /** @throws RowException if a value cannot be computed */
    void fill(ColumnBatch batch, int row) {
        lacksValues = false;
        if (time != null) {
            fillTime(time, batch, row);
        }
        for (RowProgram.Computed value : values) {
            if (value.expression().type == DataType.TEXT) {
                fillText(value.expression(), batch.texts[value.index()], row);
            } else {
                fillNumber(value, batch.numbers[value.index()], row);
            }
        }
        if (key.length > 0) {
            fillKey(batch, row);
        }
    }

    private void fillTime(Expression expression, ColumnBatch batch, int row) {
        int scale = expression.number(frame);
        if (scale == Row.MISSING) {
            throw RowFlaw.inColumn(RowFlaw.Kind.VALUE, timeName, "the time is missing. Every row needs one");
        }
        batch.setTime(row, frame.millis(scale), frame.picos(scale));
    }

    private void fillNumber(RowProgram.Computed value, DecimalColumn column, int row) {
        int scale = value.expression().number(frame);
        if (scale >= 0) {
            column.set(row, frame.digits, scale);
        } else if (scale == Row.MISSING) {
            column.setMissing(row);
            lacksValues = true;
        } else {
            Decimal large = Decimal.of(frame.get(scale));
            if (value.doubleFor() != null && !large.fitsDouble()) {
                throw value.doubleFor()
                        .fail("a percentile takes numbers up to 1.7e308 in size, and this row's is larger");
            }
            column.set(row, large);
            textLength += large.toBigDecimal().precision();
        }
    }

    private void fillText(Expression expression, CodedColumn<String> column, int row) {
        String text = expression.text(frame);
        if (text == null) {
            column.setCode(row, CodedColumn.MISSING);
            lacksValues = true;
        } else {
            column.set(row, text);
            textLength += text.length();
        }
    }

    private void fillKey(ColumnBatch batch, int row) {
        var parts = new String[key.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = TextNormalizer.compose(Objects.requireNonNullElse(key[i].text(frame), ""));
            textLength += parts[i].length();
        }
        batch.keys.set(row, frame.values.keys.share(new Key(parts)));
    }

    /** Whether the last row's time was a local one that the clocks showed twice. */
    boolean hasRepeatedTime() {
        return time != null && frame.reader().hasReadRepeatedTime();
    }

    /** Whether the last row lacks any computed value. */
    boolean lacksValues() {
        return lacksValues;
    }

    /** Adds a row's missing values to the counts, which are in the order of {@link #countedNames}. */
    void countMissing(ColumnBatch batch, int row, long[] counts) {
        for (int i = 0; lacksValues && i < values.length; i++) {
            int index = values[i].index();
            boolean missing = values[i].expression().type == DataType.TEXT
                    ? batch.texts[index].isMissing(row)
                    : batch.numbers[index].scale(row) == Row.MISSING;
            counts[frame.fields.size() + i] += missing ? 1 : 0;
        }
    }

    /** How many characters it has put into batches. */
    long textLength() {
        return textLength;
    }
}
