package io.mullion.table.parquet;

import io.mullion.table.row.DecimalColumn;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Exact numbers with one scale: integers and decimals. Each is a scaled {@code long}, unless it is too big for one. */
final class DecimalVector extends ParquetVector {
    /** A byte holds more than two digits. */
    private static final int MAX_BYTES = ColumnType.MAX_DIGITS / 2;

    private static final long LONG_DIGITS_END = 1_000_000_000_000_000_000L;

    private final ColumnType type;
    private final long[] unscaled;
    private @Nullable BigDecimal @Nullable [] big;

    DecimalVector(ColumnType type, int capacity) {
        this.type = type;
        this.unscaled = new long[capacity];
    }

    boolean isBig(int row) {
        return big != null && big[row] != null;
    }

    /** The value times ten to the scale, for a row that is not big. */
    long unscaled(int row) {
        return unscaled[row];
    }

    BigDecimal value(int row) {
        BigDecimal large = big == null ? null : big[row];
        return large != null ? large : BigDecimal.valueOf(unscaled[row], type.scale());
    }

    @Override
    public boolean holdsNumbers() {
        return true;
    }

    @Override
    public boolean copyNumber(int row, DecimalColumn to, int at) {
        long digits = unscaled[row];
        if (isBig(row)
                || digits <= -LONG_DIGITS_END
                || digits >= LONG_DIGITS_END
                || type.scale() > Decimal.LONG_DIGITS) {
            return false;
        }
        to.set(at, digits, type.scale());
        return true;
    }

    @Override
    public boolean copyNumbers(DecimalColumn to, int rows) {
        // Two to the power of 59 has 18 digits.
        if (hasNulls()
                || big != null
                || type.scale() > Decimal.LONG_DIGITS
                || !allFit(unscaled, 0, rows, 1L << 59, 60)) {
            return false;
        }
        to.setAll(unscaled, rows, type.scale());
        return true;
    }

    @Override
    public long wholeNumber(int row) {
        return type.scale() == 0 && !isBig(row) && unscaled[row] < LONG_DIGITS_END ? unscaled[row] : -1;
    }

    @Override
    String spell(int row) {
        if (type.scale() == 0 && !isBig(row)) {
            return Long.toString(unscaled[row]);
        }
        String text = value(row).toPlainString();
        boolean onlyFraction = type.scale() > 0 && type.scale() == type.precision();
        return onlyFraction ? text.replaceFirst("^(-?)0", "$1") : text;
    }

    @Override
    void startSlice(@Nullable ParquetVector dictionary, int rows) {
        big = null;
    }

    @Override
    void readPlain(ByteCursor in, int from, int to) {
        if (type.physical() == PhysicalType.INT64) {
            in.readLongs(unscaled, from, to - from);
            if (type.value() == ValueType.UNSIGNED) {
                widenUnsigned(from, to);
            }
        } else if (type.physical() == PhysicalType.INT32) {
            long mask = type.value() == ValueType.UNSIGNED ? 0xFFFF_FFFFL : -1;
            for (int row = from; row < to; row++) {
                unscaled[row] = in.readInt() & mask;
            }
        } else {
            for (int row = from; row < to; row++) {
                int length = type.nextLength(in);
                readBigEndian(in.bytes, in.take(length), length, row);
            }
        }
    }

    private void widenUnsigned(int from, int to) {
        for (int row = from; row < to; row++) {
            if (unscaled[row] < 0) {
                setBig(row, new BigDecimal(Long.toUnsignedString(unscaled[row])));
            }
        }
    }

    private void readBigEndian(byte[] bytes, int start, int length, int row) {
        if (length == 0 || length > MAX_BYTES) {
            throw ParquetException.damaged("a decimal has " + length + " bytes");
        }
        long value = bytes[start];
        for (int i = 1; i < length; i++) {
            if (value << Byte.SIZE >> Byte.SIZE != value) {
                setBig(row, new BigDecimal(new BigInteger(bytes, start, length), type.scale()));
                return;
            }
            value = (value << Byte.SIZE) | (bytes[start + i] & 0xFF);
        }
        unscaled[row] = value;
    }

    private void setBig(int row, BigDecimal value) {
        if (big == null) {
            big = new BigDecimal[unscaled.length];
        }
        big[row] = value;
    }

    @Override
    void lookUp(ParquetVector dictionary, int[] codes, int from, int to) {
        var entries = (DecimalVector) dictionary;
        for (int row = from; row < to; row++) {
            unscaled[row] = entries.unscaled[codes[row]];
        }
        if (entries.big != null) {
            for (int row = from; row < to; row++) {
                if (entries.isBig(codes[row])) {
                    setBig(row, entries.value(codes[row]));
                }
            }
        }
    }
}
