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

    private static final long LIMIT = Decimal.powerOfTen(Decimal.LONG_DIGITS);

    private final char sign;
    private final Expression left;
    private final Expression right;
    private final FlagLocation location;

    Arithmetic(char sign, Expression left, Expression right, FlagLocation location) {
        super(DataType.NUMBER, List.of(left, right));
        this.sign = sign;
        this.left = left;
        this.right = right;
        this.location = location;
        rounds(sign == '/');
    }

    /** Adds so many zeros, or returns {@link #OVERFLOW}. */
    static long scaleUp(long digits, int zeros) {
        return Math.abs(digits) < Decimal.powerOfTen(Decimal.LONG_DIGITS - zeros)
                ? digits * Decimal.powerOfTen(zeros)
                : OVERFLOW;
    }

    @Override
    public int number(EvaluationFrame frame) {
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

    private int ofAny(BigDecimal a, BigDecimal b, EvaluationFrame frame) {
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
            throw location.fail("a number " + e.getMessage());
        }
    }
}
