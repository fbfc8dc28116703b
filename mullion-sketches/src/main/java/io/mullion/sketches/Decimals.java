package io.mullion.sketches;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Turns doubles into decimals alike on every Java. Before Java 19, {@code 2e23} prints as 1.9999999999999998E23. */
final class Decimals {
    /** No two decimals of so many digits give one normal double. */
    private static final int SAFE_DIGITS = 15;

    private Decimals() {}

    /** Returns a finite double, rounded to the fewest digits that give it back. */
    static BigDecimal shortest(double value) {
        boolean normal = Math.abs(value) >= Double.MIN_NORMAL;
        BigDecimal printed = BigDecimal.valueOf(value);
        if (normal && printed.precision() <= SAFE_DIGITS) {
            return printed;
        }
        var exact = new BigDecimal(value);
        for (int digits = normal ? SAFE_DIGITS : 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (rounded.doubleValue() == value) {
                return rounded;
            }
        }
    }
}
