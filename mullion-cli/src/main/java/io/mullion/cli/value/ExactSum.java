package io.mullion.cli.value;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;

/**
 * A running sum that never rounds.
 *
 * <p>Invariant: the sum is {@code unscaled / 10^scale + overflow}. Adding allocates nothing while the total and the
 * number fit a {@code long} at the finer of their scales.
 */
public final class ExactSum {
    private static final long[] POWERS_OF_TEN = new long[Decimal.LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private long unscaled;
    private int scale;
    private BigDecimal overflow = BigDecimal.ZERO;

    public void add(Decimal number) {
        if (number.big == null) {
            add(number.unscaled, number.scale);
        } else {
            overflow = overflow.add(number.big);
        }
    }

    /** Adds another sum, which stays as it is. */
    public void add(ExactSum other) {
        add(other.unscaled, other.scale);
        if (other.overflow.signum() != 0) {
            overflow = overflow.add(other.overflow);
        }
    }

    private void add(long addend, int addendScale) {
        long mine = unscaled;
        long theirs = addend;
        if (addendScale != scale) {
            long myFactor = POWERS_OF_TEN[Math.max(0, addendScale - scale)];
            long theirFactor = POWERS_OF_TEN[Math.max(0, scale - addendScale)];
            if (!productFits(mine, myFactor) || !productFits(theirs, theirFactor)) {
                restartAt(addend, addendScale);
                return;
            }
            mine *= myFactor;
            theirs *= theirFactor;
        }
        long sum = mine + theirs;
        if (((mine ^ sum) & (theirs ^ sum)) < 0) {
            restartAt(addend, addendScale);
        } else {
            unscaled = sum;
            scale = Math.max(scale, addendScale);
        }
    }

    public void addSquareOf(Decimal number) {
        if (number.big == null
                && 2 * number.scale <= Decimal.LONG_DIGITS
                && productFits(number.unscaled, number.unscaled)) {
            add(number.unscaled * number.unscaled, 2 * number.scale);
        } else {
            overflow = overflow.add(number.toBigDecimal().pow(2));
        }
    }

    private static boolean productFits(long a, long b) {
        return Math.multiplyHigh(a, b) == (a * b) >> 63;
    }

    private void restartAt(long addend, int addendScale) {
        overflow = value();
        unscaled = addend;
        scale = addendScale;
    }

    public BigDecimal value() {
        var small = BigDecimal.valueOf(unscaled, scale);
        return overflow.signum() == 0 ? small : small.add(overflow);
    }

    /** Checkpoints hold these bytes, so they may not change. */
    public void write(DataOutput out) throws IOException {
        out.writeByte(scale);
        out.writeLong(unscaled);
        out.writeUTF(overflow.signum() == 0 ? "" : overflow.toString());
    }

    /** Becomes the sum that {@link #write} wrote. */
    public void read(DataInput in) throws IOException {
        scale = in.readByte();
        unscaled = in.readLong();
        String digits = in.readUTF();
        overflow = digits.isEmpty() ? BigDecimal.ZERO : new BigDecimal(digits);
    }
}
