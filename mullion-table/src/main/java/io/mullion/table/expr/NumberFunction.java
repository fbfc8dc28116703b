package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.NUMBER;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of numbers. Outside its domain, one gives a missing value, as a division by zero does. */
enum NumberFunction implements ScalarFunction {
    ABS(NUMBER, 1, NUMBER),
    SIGN(NUMBER, 1, NUMBER),
    ROUND(NUMBER, 1, NUMBER, NUMBER),
    TRUNC(NUMBER, 1, NUMBER, NUMBER),
    FLOOR(NUMBER, 1, NUMBER),
    CEIL(NUMBER, 1, NUMBER),
    CEILING(NUMBER, 1, NUMBER),
    SQRT(NUMBER, 1, NUMBER),
    POW(NUMBER, 2, NUMBER, NUMBER),
    POWER(NUMBER, 2, NUMBER, NUMBER),
    EXP(NUMBER, 1, NUMBER),
    LN(NUMBER, 1, NUMBER),
    LOG10(NUMBER, 1, NUMBER);

    /** A double's 16th digit is not sure. */
    private static final MathContext OF_DOUBLES = new MathContext(15, RoundingMode.HALF_EVEN);

    @SuppressWarnings("ImmutableEnumChecker") // Its list is one of List.of.
    private final Signature signature;

    NumberFunction(DataType result, int least, DataType... parameters) {
        this.signature = new Signature(result, least, parameters);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Body bind(List<Term> arguments) {
        return switch (this) {
            case ABS -> a -> a.number(0).abs();
            case SIGN -> a -> a.number(0).signum();
            case ROUND -> a -> round(a, RoundingMode.HALF_UP);
            case TRUNC -> a -> round(a, RoundingMode.DOWN);
            case FLOOR -> a -> round(a, RoundingMode.FLOOR);
            case CEIL, CEILING -> a -> round(a, RoundingMode.CEILING);
            case SQRT -> a -> a.number(0).signum() < 0 ? null : a.number(0).sqrt(MathContext.DECIMAL64);
            case POW, POWER -> a -> power(a.number(0), a.number(1));
            case EXP -> a -> finite(StrictMath.exp(a.number(0).doubleValue()));
            case LN -> a -> finite(StrictMath.log(a.number(0).doubleValue()));
            case LOG10 -> a -> finite(StrictMath.log10(a.number(0).doubleValue()));
        };
    }

    @Override
    public boolean rounds() {
        return EnumSet.of(SQRT, POW, POWER, EXP, LN, LOG10).contains(this);
    }

    private static BigDecimal round(FunctionArguments a, RoundingMode mode) {
        long places = a.has(1) ? Math.max(a.whole(1), -2 * EvaluationFrame.MOST_DIGITS) : 0;
        return places >= a.number(0).scale() ? a.number(0) : a.number(0).setScale((int) places, mode);
    }

    /** A small whole power is exact, as its product would be. */
    private static @Nullable BigDecimal power(BigDecimal base, BigDecimal exponent) {
        double times = exponent.doubleValue();
        boolean isSmall = times >= 0 && times * (base.precision() + Math.abs(base.scale())) <= 200;
        return isSmall && exponent.stripTrailingZeros().scale() <= 0
                ? base.pow((int) times)
                : finite(StrictMath.pow(base.doubleValue(), times));
    }

    private static @Nullable BigDecimal finite(double number) {
        return Double.isFinite(number) ? new BigDecimal(number, OF_DOUBLES) : null;
    }
}
