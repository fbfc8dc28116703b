package io.mullion.table.parquet;

import io.mullion.table.row.DecimalColumn;
import io.mullion.table.value.Decimal;

/** Floating-point numbers of 16, 32 or 64 bits. They may be infinite or not a number. */
final class DoubleVector extends ParquetVector {
    private final int width;
    private final double[] values;

    DoubleVector(ColumnType type, int capacity) {
        this.width = type.width();
        this.values = new double[capacity];
    }

    @Override
    public boolean holdsNumbers() {
        return true;
    }

    /**
     * Most measured values have few digits. No two decimals of 15 digits are the same double, nor two of 6 the same
     * float, so the first such decimal that reads back as the value is its text.
     */
    @Override
    public boolean copyNumber(int row, DecimalColumn to, int at) {
        double value = values[row];
        boolean single = width < Double.BYTES;
        double end = single ? 1e6 : 1e15;
        // Up to here, the type holds a power of ten exactly, and the quotient is rounded as a parser would.
        int lastScale = single ? 10 : Decimal.LONG_DIGITS;
        double power = 10;
        for (int scale = 1; scale <= lastScale && Math.abs(value * power) < end; scale++) {
            double digits = Math.rint(value * power);
            double back = digits / power;
            if ((single ? (double) (float) back : back) == value) {
                to.set(at, (long) digits, scale);
                return true;
            }
            power *= 10;
        }
        return false;
    }

    @Override
    String spell(int row) {
        return CellText.floating(values[row], width < Double.BYTES);
    }

    @Override
    void readPlain(ByteCursor in, int from, int to) {
        for (int row = from; row < to; row++) {
            values[row] = switch (width) {
                case Double.BYTES -> Double.longBitsToDouble(in.readLong());
                case Float.BYTES -> Float.intBitsToFloat(in.readInt());
                default -> half(in.numbers.getShort(in.take(Short.BYTES)));
            };
        }
    }

    /** A sign, five bits of exponent and ten of fraction. */
    private static double half(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude;
        if (exponent == 0x1F) {
            magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            magnitude =
                    exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(1024.0 + fraction, exponent - 25);
        }
        return bits < 0 ? -magnitude : magnitude;
    }

    @Override
    void lookUp(ParquetVector dictionary, int[] codes, int from, int to) {
        double[] entries = ((DoubleVector) dictionary).values;
        for (int row = from; row < to; row++) {
            values[row] = entries[codes[row]];
        }
    }
}
