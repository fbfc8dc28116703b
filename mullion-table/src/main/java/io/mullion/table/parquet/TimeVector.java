package io.mullion.table.parquet;

import io.mullion.table.input.TypedColumn;
import org.jspecify.annotations.Nullable;

/** Timestamps or dates. */
final class TimeVector extends ParquetVector implements TypedColumn.Times {
    static final long DAY = 86_400_000;

    /** DuckDB and PostgreSQL store "infinity" as a type's greatest number, and "-infinity" as its negative. */
    private static final long INFINITY = Long.MAX_VALUE;

    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final int NANOS_PER_MILLI = 1_000_000;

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
            // Each unit has its own loop, since dividing by a constant is several times quicker.
            if (type.scale() == 6) {
                splitMicros(from, to);
            } else if (type.scale() == 9) {
                splitNanos(from, to);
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

    private void splitMicros(int from, int to) {
        for (int row = from; row < to; row++) {
            long micros = millis[row];
            long whole = Math.floorDiv(micros, 1000L);
            nanos[row] = (int) (micros - whole * 1000) * 1000;
            millis[row] = Math.abs(micros) == INFINITY ? micros : whole;
        }
    }

    private void splitNanos(int from, int to) {
        for (int row = from; row < to; row++) {
            long all = millis[row];
            long whole = Math.floorDiv(all, (long) NANOS_PER_MILLI);
            nanos[row] = (int) (all - whole * NANOS_PER_MILLI);
            millis[row] = Math.abs(all) == INFINITY ? all : whole;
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
