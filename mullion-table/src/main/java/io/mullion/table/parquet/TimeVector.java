package io.mullion.table.parquet;

import io.mullion.table.input.TypedColumn;
import io.mullion.table.row.ColumnBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Timestamps or dates. */
final class TimeVector extends ParquetVector implements TypedColumn.Times {
    static final long DAY = 86_400_000;

    /** DuckDB and PostgreSQL store "infinity" as a type's greatest number, and "-infinity" as its negative. */
    private static final long INFINITY = Long.MAX_VALUE;

    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private static final int[] NO_NANOS = new int[RowGroupReader.MAX_SLICE];

    private final ColumnType type;
    private final long[] millis;
    private final int[] nanos;

    TimeVector(ColumnType type, int capacity) {
        this.type = type;
        this.millis = new long[capacity];
        this.nanos = new int[capacity];
    }

    /** An infinite time gives {@code Long.MAX_VALUE} or its negative. */
    @Override
    public long millis(int row) {
        return millis[row];
    }

    @Override
    public int nanos(int row) {
        return nanos[row];
    }

    boolean isInfinite(int row) {
        return Math.abs(millis[row]) == INFINITY;
    }

    @Override
    public boolean copyTimes(ColumnBatch to, int rows) {
        // Two to the power of 47 milliseconds reach the year 6429.
        if (hasNulls() || !allFit(millis, 0, rows, 0, 47) || !Arrays.equals(nanos, 0, rows, NO_NANOS, 0, rows)) {
            return false;
        }
        to.setTimes(millis, rows);
        return true;
    }

    @Override
    public boolean hasZone() {
        return type.utc();
    }

    @Override
    public boolean hasClock() {
        return type.value() != ValueType.DATE;
    }

    @Override
    public @Nullable String timeText(int row) {
        return isNull(row) ? null : spell(row, hasZone());
    }

    /** DuckDB takes INT96 for a time without a zone. */
    @Override
    String spell(int row) {
        return spell(row, hasZone() && type.physical() != PhysicalType.INT96);
    }

    private String spell(int row, boolean statesZone) {
        if (isInfinite(row)) {
            return millis[row] > 0 ? "infinity" : "-infinity";
        }
        String date = CellText.date(Math.floorDiv(millis[row], DAY));
        if (!hasClock()) {
            return date;
        }
        long nanoOfDay = Math.floorMod(millis[row], DAY) * NANOS_PER_MILLI + nanos[row];
        return date + " " + CellText.timeOfDay(nanoOfDay, statesZone);
    }

    @Override
    void readPlain(ByteCursor in, int from, int to) {
        if (type.physical() == PhysicalType.INT32) {
            readDates(in, from, to);
        } else if (type.physical() == PhysicalType.INT96) {
            readJulian(in, from, to);
        } else {
            in.readLongs(millis, from, to - from);
            if (type.scale() > 3) {
                split(from, to, type.scale() == 6 ? 1000 : NANOS_PER_MILLI);
            }
        }
    }

    private void readDates(ByteCursor in, int from, int to) {
        for (int row = from; row < to; row++) {
            int day = in.readInt();
            millis[row] = Math.abs(day) == Integer.MAX_VALUE ? Integer.signum(day) * INFINITY : day * DAY;
        }
    }

    private void readJulian(ByteCursor in, int from, int to) {
        for (int row = from; row < to; row++) {
            long nanoOfDay = in.readLong();
            millis[row] = (in.readInt() - JULIAN_DAY_OF_EPOCH) * DAY + Math.floorDiv(nanoOfDay, NANOS_PER_MILLI);
            nanos[row] = Math.floorMod(nanoOfDay, NANOS_PER_MILLI);
        }
    }

    private void split(int from, int to, int perMilli) {
        int nanosPerUnit = NANOS_PER_MILLI / perMilli;
        for (int row = from; row < to; row++) {
            long units = millis[row];
            if (units >= 0 && units < INFINITY) {
                // Dividing by a constant is several times quicker.
                long whole = perMilli == 1000 ? units / 1000 : units / NANOS_PER_MILLI;
                millis[row] = whole;
                nanos[row] = (int) (units - whole * perMilli) * nanosPerUnit;
            } else {
                millis[row] = Math.abs(units) == INFINITY ? units : Math.floorDiv(units, perMilli);
                nanos[row] = Math.floorMod(units, perMilli) * nanosPerUnit;
            }
        }
    }

    @Override
    void lookUp(ParquetVector dictionary, int[] codes, int from, int to) {
        var entries = (TimeVector) dictionary;
        for (int row = from; row < to; row++) {
            millis[row] = entries.millis[codes[row]];
            nanos[row] = entries.nanos[codes[row]];
        }
    }
}
