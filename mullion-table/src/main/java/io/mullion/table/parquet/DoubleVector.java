package io.mullion.table.parquet;

/** Floating-point numbers of 16, 32 or 64 bits. They may be infinite or not a number. */
public final class DoubleVector extends ParquetVector {
    private final int width;
    private final double[] values;

    DoubleVector(ColumnType type, int capacity) {
        this.width = type.width();
        this.values = new double[capacity];
    }

    /** The exact value. For a narrower type, {@link #text} has fewer digits: 0.1 where this is 0.10000000149. */
    public double value(int row) {
        return values[row];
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
