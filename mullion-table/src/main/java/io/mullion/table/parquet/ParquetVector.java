package io.mullion.table.parquet;

import io.mullion.table.input.TypedColumn;
import org.jspecify.annotations.Nullable;

/**
 * One column's values in a slice of rows. The next slice overwrites them. A null row has no value: what the typed
 * accessors give for it means nothing.
 *
 * <p>A chunk's dictionary is a vector too, so each of its entries is converted once.
 */
abstract sealed class ParquetVector implements TypedColumn
        permits BooleanVector, DecimalVector, DoubleVector, TextVector, TimeVector {
    private boolean[] nulls = {};
    private boolean hasNulls;

    ParquetVector() {}

    @Override
    public final boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    /**
     * The cell as DuckDB writes it to CSV in the zone UTC, before quoting, or null. A time keeps all its digits, and a
     * float has none to spare.
     */
    @Override
    public final @Nullable String text(int row) {
        return isNull(row) ? null : spell(row);
    }

    abstract String spell(int row);

    /** Comes before the values of each slice, which are either all from the given dictionary or all plain. */
    void startSlice(@Nullable ParquetVector dictionary, int rows) {}

    abstract void readPlain(ByteCursor in, int from, int to);

    /** Gives each of the rows the entry that its code names. The dictionary is of this class. */
    abstract void lookUp(ParquetVector dictionary, int[] codes, int from, int to);

    final boolean hasNulls() {
        return hasNulls;
    }

    /**
     * Tells whether each of the numbers, with the bias added, is at least 0 and below two to the power of {@code bits}.
     */
    static boolean allFit(long[] numbers, int from, int to, long bias, int bits) {
        long all = 0;
        for (int i = from; i < to; i++) {
            all |= numbers[i] + bias;
        }
        return all >>> bits == 0;
    }

    final void clearNulls() {
        hasNulls = false;
    }

    final void setNulls(int[] levels, int definedLevel, int rows) {
        if (nulls.length < rows) {
            nulls = new boolean[levels.length];
        }
        boolean any = false;
        for (int row = 0; row < rows; row++) {
            nulls[row] = levels[row] != definedLevel;
            any |= nulls[row];
        }
        hasNulls = any;
    }

    /** The first null row in the range, or its end. */
    final int nextNull(int from, int to) {
        int row = from;
        while (row < to && !nulls[row]) {
            row++;
        }
        return row;
    }
}
