package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.RowException;
import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.DecimalColumn;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.Spaces;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Converts a slice of typed columns into a batch, one column after another, on a worker's thread. What has no shortcut
 * is read from its text, by the {@link ValueParser} that the general path uses, whose expressions it shares too. A
 * slice with a row that would be refused, or that later rows may depend on, is left to that path as a whole.
 */
final class SliceConverter {
    /** The years 1 to 9999, beyond which a time's text is refused. */
    private static final long FIRST_MILLIS = -62_135_596_800_000L;

    private static final long END_MILLIS = 253_402_300_800_000L;

    /** About what a row takes in each column of a batch, and what a string takes beside its characters. */
    private static final int CELL_BYTES = 12;

    static final int STRING_BYTES = 48;

    private final InputSpec spec;
    private final TypedSlice slice;
    private final ValueParser values;
    private final SliceFrame frame;
    private final @Nullable RowFilter filter;
    private final @Nullable ComputedColumns computed;
    private final boolean isUtc;
    private final SliceKeys keys;
    /** One row as the general path would have it, with only the fields that are needed. */
    private final RawRows raw;

    /** The rows that the filter admits. */
    private int[] kept = {};

    /** Whether those are all rows of the slice. */
    private boolean isWhole;

    private long bytes;

    SliceConverter(InputSpec spec, TypedSlice slice, ValueParser values, UnaryOperator<Key> sharedKeys) {
        this.spec = spec;
        this.slice = slice;
        this.values = values;
        this.keys = new SliceKeys(slice, spec.keyColumns().size(), sharedKeys);
        this.raw = new RawRows(slice.fields.size());
        raw.typedTime = slice.times != null;
        this.frame = new SliceFrame();
        this.filter = RowFilter.of(spec, frame);
        this.computed = ComputedColumns.of(spec, frame);
        this.isUtc = spec.zone().normalized().equals(ZoneOffset.UTC);
    }

    /** Returns null if the slice is not plain. */
    @Nullable
    PlainRun convert(int rows) {
        var run = new PlainRun();
        run.lines = rows;
        try {
            run.rows = select(rows);
            run.filtered = rows - run.rows;
            isWhole = run.filtered == 0;
            run.batch = fill(new ColumnBatch(spec.columns(), run.rows), run);
            return run;
        } catch (RowException | BadValueException | NotPlainException notPlain) {
            return null;
        }
    }

    /** About how much of the heap the last run holds. */
    long bytes() {
        return bytes;
    }

    private int select(int rows) {
        if (kept.length < rows) {
            kept = new int[rows];
            for (int row = 0; row < rows; row++) {
                kept[row] = row;
            }
        }
        if (filter == null) {
            return rows;
        }
        int count = 0;
        for (int row = 0; row < rows; row++) {
            frame.moveTo(row);
            if (filter.admits()) {
                kept[count++] = row;
            }
        }
        return count;
    }

    private ColumnBatch fill(ColumnBatch batch, PlainRun run) {
        int count = run.rows;
        bytes = (long) count * CELL_BYTES * (1 + slice.fields.size());
        if (slice.times != null) {
            run.repeatedTimes = copyTimes(slice.times, batch, count);
        } else if (!spec.timeColumns().isEmpty()) {
            run.repeatedTimes = parseTimes(batch, count);
        }
        long[] missing = new long[slice.fields.size() + spec.program().values().size()];
        for (Field field : slice.fields) {
            if (field.text >= 0) {
                missing[field.index] = convertTexts(field, batch.texts[field.text], count);
            }
            if (field.number >= 0) {
                missing[field.index] = convertNumbers(field, batch.numbers[field.number], count);
            }
        }
        run.missing = missing;
        if (spec.program().key().isEmpty()) {
            bytes += keys.convert(kept, count, isWhole, batch.keys);
        }
        if (computed != null) {
            run.repeatedTimes += compute(computed, batch, count, missing);
        }
        if (spec.keepOriginals()) {
            keepOriginals(batch, count);
        }
        batch.endRows(count);
        return batch;
    }

    /** Returns how many rows get a time in a repeated local hour. */
    private int compute(ComputedColumns columns, ColumnBatch batch, int count, long[] missing) {
        long lengthBefore = columns.textLength();
        int repeated = 0;
        for (int at = 0; at < count; at++) {
            frame.moveTo(kept[at]);
            columns.fill(batch, at);
            columns.countMissing(batch, at, missing);
            repeated += columns.hasRepeatedTime() ? 1 : 0;
        }
        RowProgram program = spec.program();
        bytes += columns.textLength()
                - lengthBefore
                + (long) count
                        * STRING_BYTES
                        * (program.key().size() + program.values().size());
        return repeated;
    }

    /** Returns how many lie in a repeated local hour. */
    private int copyTimes(TypedColumn.Times times, ColumnBatch batch, int count) {
        if (holdsInstants(times) && isWhole && times.copyTimes(batch, count)) {
            return 0;
        }
        int repeated = 0;
        for (int at = 0; at < count; at++) {
            int row = kept[at];
            long millis = millisOf(times, row);
            repeated += !holdsInstants(times) && values.timeDetails().isRepeated() ? 1 : 0;
            batch.setTime(at, millis, times.nanos(row) * 1000);
        }
        return repeated;
    }

    private boolean holdsInstants(TypedColumn.Times times) {
        return isUtc || times.hasZone();
    }

    private long millisOf(TypedColumn.Times times, int row) {
        long millis = times.isNull(row) ? END_MILLIS : times.millis(row);
        if (millis < FIRST_MILLIS || millis >= END_MILLIS) {
            throw new NotPlainException();
        }
        return holdsInstants(times) ? millis : values.localTime(millis, times.hasClock());
    }

    private int parseTimes(ColumnBatch batch, int count) {
        TypedColumn first = slice.columns[0];
        boolean readsEpochs =
                spec.timeColumns().size() == 1 && spec.timeFormat().readsEpochs();
        int repeated = 0;
        for (int at = 0; at < count; at++) {
            int row = kept[at];
            long epoch = readsEpochs && !first.isNull(row) ? first.wholeNumber(row) : -1;
            long millis = epoch >= 0 ? values.epoch(epoch) : parseTime(row);
            batch.setTime(at, millis, values.timeDetails().picos());
            repeated += values.timeDetails().isRepeated() ? 1 : 0;
        }
        return repeated;
    }

    private long parseTime(int row) {
        raw.begin();
        for (int field = 0; field < spec.timeColumns().size(); field++) {
            if (!setRaw(field, row)) {
                throw new NotPlainException();
            }
        }
        int from = Spaces.start(raw.text, raw.start(0, 0), raw.end(0, 0));
        return values.time(raw, 0, slice.fields.get(0), from, Spaces.end(raw.text, from, raw.end(0, 0)));
    }

    /** Returns how many are missing. */
    private int convertNumbers(Field field, DecimalColumn to, int count) {
        TypedColumn column = slice.columns[field.index];
        // A mark such as -999 is known by its text.
        boolean copies = spec.dialect().missing().isEmpty();
        if (copies && isWhole && column.copyNumbers(to, count)) {
            return 0;
        }
        int missing = 0;
        for (int at = 0; at < count; at++) {
            int row = kept[at];
            if (column.isNull(row)
                    || !((copies && column.copyNumber(row, to, at)) || parseNumber(field, row, to, at))) {
                to.setMissing(at);
                missing++;
            }
        }
        return missing;
    }

    /** Returns false for the mark of a missing value. */
    private boolean parseNumber(Field field, int row, DecimalColumn to, int at) {
        raw.begin();
        setRaw(field.index, row);
        int from = Spaces.start(raw.text, raw.start(0, field.index), raw.end(0, field.index));
        int end = Spaces.end(raw.text, from, raw.end(0, field.index));
        if (values.missing.inValue(field).matches(raw.text, from, end)) {
            return false;
        }
        Decimal number = RowConverter.checked(values.number(raw, 0, field, from, end), field);
        bytes += number.isLarge() ? 3 * STRING_BYTES : 0;
        to.set(at, number);
        return true;
    }

    /** Returns how many are missing. */
    private int convertTexts(Field field, CodedColumn<String> to, int count) {
        int missing = 0;
        for (int at = 0; at < count; at++) {
            String text = slice.text(field.index, kept[at]);
            String bare = text == null ? "" : Spaces.trim(text);
            if (values.missing.inValue(field).matches(bare)) {
                to.setCode(at, CodedColumn.MISSING);
                missing++;
            } else {
                to.set(at, bare);
                bytes += STRING_BYTES + bare.length();
            }
        }
        return missing;
    }

    private void keepOriginals(ColumnBatch batch, int count) {
        var originals = new String[count];
        for (int at = 0; at < count; at++) {
            originals[at] = slice.textRow(kept[at], true).original();
            bytes += STRING_BYTES + originals[at].length();
        }
        batch.setOriginals(row -> originals[row]);
    }

    /** Returns false for a null. */
    private boolean setRaw(int field, int row) {
        String text = slice.text(field, row);
        if (text == null) {
            return false;
        }
        raw.set(field, text.toCharArray(), 0, text.length());
        if (slice.columns[field].holdsNumbers()) {
            raw.markJsonNumber(field);
        }
        return true;
    }

    /** Gives expressions a row of the slice, by the same shortcuts. */
    private final class SliceFrame extends RowFrame {
        private final DecimalColumn scratch = new DecimalColumn(1);
        private int row;

        SliceFrame() {
            super(spec, SliceConverter.this.values, raw);
        }

        void moveTo(int index) {
            row = index;
            nextRow();
        }

        @Override
        void load(Field field) {
            raw.begin();
            for (Field each : fields) {
                if (each == field || (each.isTime && field.isTime)) {
                    setRaw(each.index, row);
                }
            }
        }

        @Override
        int plainNumber(Field field) {
            TypedColumn column = slice.columns[field.index];
            return spec.dialect().missing().isEmpty() && !column.isNull(row) && column.copyNumber(row, scratch, 0)
                    ? set(scratch.unscaled(0), scratch.scale(0))
                    : Row.MISSING;
        }

        @Override
        int plainTime() {
            TypedColumn.Times times = slice.times;
            return times == null || times.isNull(row)
                    ? Row.MISSING
                    : setTime(millisOf(times, row), times.nanos(row) * 1000);
        }
    }
}
