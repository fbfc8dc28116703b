package io.mullion.table.row;

import io.mullion.table.value.Decimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Exact numbers: each a long with its own scale, or missing, or else too large for that and kept apart. */
public final class DecimalColumn {
    private final long[] unscaled;
    private final byte[] scales;
    private Decimal @Nullable [] large;

    public DecimalColumn(int capacity) {
        unscaled = new long[capacity];
        scales = new byte[capacity];
    }

    /** Takes a number of at most 18 digits, of which so many follow the point. */
    public void set(int row, long digits, int scale) {
        unscaled[row] = digits;
        scales[row] = (byte) scale;
    }

    public void set(int row, Decimal number) {
        if (!number.isLarge()) {
            set(row, number.unscaled(), number.scale());
            return;
        }
        if (large == null) {
            large = new Decimal[scales.length];
        }
        large[row] = number;
        scales[row] = Row.LARGE;
    }

    /** Sets the numbers of the first rows, which all have one scale. */
    public void setAll(long[] digits, int count, int scale) {
        System.arraycopy(digits, 0, unscaled, 0, count);
        Arrays.fill(scales, 0, count, (byte) scale);
    }

    public void setMissing(int row) {
        scales[row] = Row.MISSING;
    }

    /** As {@link Row#scale}. */
    public int scale(int row) {
        return scales[row];
    }

    public long unscaled(int row) {
        return unscaled[row];
    }

    /** Null if it is missing. */
    public @Nullable Decimal get(int row) {
        return switch (scales[row]) {
            case Row.MISSING -> null;
            case Row.LARGE -> Objects.requireNonNull(large)[row];
            default -> Decimal.of(unscaled[row], scales[row]);
        };
    }
}
