package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** One of {@code + - * / %}. It works on longs while the result has at most 18 digits. */
final class Arithmetic extends Expression {
    static final long OVERFLOW = Long.MIN_VALUE;

    private static final long[] POWERS_OF_TEN = new long[Decimal.LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private static final long LIMIT = POWERS_OF_TEN[Decimal.LONG_DIGITS];

    private final char sign;
    private final Expression left;
    private final Expression right;
    private final Place place;

    Arithmetic(char sign, Expression left, Expression right, Place place) {
        super(DataType.NUMBER, List.of(left, right));
        this.sign = sign;
        this.left = left;
        this.right = right;
        this.place = place;
        rounds(sign == '/');
    }

    /** Adds so many zeros, or returns {@link #OVERFLOW}. */
    static long scaleUp(long digits, int zeros) {
        return Math.abs(digits) < POWERS_OF_TEN[Decimal.LONG_DIGITS - zeros] ? digits * POWERS_OF_TEN[zeros] : OVERFLOW;
    }

    @Override
    public int number(Frame frame) {
        int leftScale = left.number(frame);
        long leftDigits = frame.digits;
        BigDecimal leftLarge = leftScale == Row.LARGE ? frame.get(leftScale) : null;
        int rightScale = right.number(frame);
        if (leftScale == Row.MISSING || rightScale == Row.MISSING) {
            return Row.MISSING;
        }
        if (leftScale >= 0 && rightScale >= 0 && sign != '/') {
            int scale = sign == '*' ? leftScale + rightScale : Math.max(leftScale, rightScale);
            long digits = sign == '*'
                    ? product(leftDigits, frame.digits)
                    : ofAligned(scaleUp(leftDigits, scale - leftScale), scaleUp(frame.digits, scale - rightScale));
            if (digits > -LIMIT && digits < LIMIT && scale <= Decimal.LONG_DIGITS) {
                return frame.set(digits, scale);
            }
        }
        return ofAny(
                leftLarge != null ? leftLarge : BigDecimal.valueOf(leftDigits, leftScale),
                frame.get(rightScale),
                frame);
    }

    private static long product(long a, long b) {
        return Math.multiplyHigh(a, b) == (a * b) >> (Long.SIZE - 1) ? a * b : OVERFLOW;
    }

    private long ofAligned(long a, long b) {
        if (a == OVERFLOW || b == OVERFLOW || (sign == '%' && b == 0)) {
            return OVERFLOW;
        }
        return sign == '+' ? a + b : sign == '-' ? a - b : a % b;
    }

    private int ofAny(BigDecimal a, BigDecimal b, Frame frame) {
        try {
            return frame.set(
                    switch (sign) {
                        case '+' -> a.add(b);
                        case '-' -> a.subtract(b);
                        case '*' -> a.multiply(b);
                        case '/' -> b.signum() == 0 ? null : a.divide(b, MathContext.DECIMAL64);
                        default -> b.signum() == 0 ? null : a.remainder(b);
                    });
        } catch (BadValueException e) {
            throw place.fail("a number " + e.getMessage());
        }
    }
}
