package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one thread needs to evaluate expressions: the inputs of the current row, and a register for a number.
 *
 * <p>A number is returned as its scale, or as {@link Row#MISSING} or {@link Row#LARGE}, while the register holds its
 * digits until the next is computed. So ordinary arithmetic allocates nothing.
 */
public abstract class EvaluationFrame {
    /** This limit keeps repeated multiplication from using up all time and memory. */
    static final int MOST_DIGITS = 1000;

    private static final long PICOS_PER_MICRO = 1_000_000;

    /** The register: the digits, at most 18, of the last number that had a scale. */
    public long digits;

    final Conventions conventions;
    /** Counts the rows, so that a {@link MemoizedExpression} value knows whether it is of this one. */
    long row;

    private BigDecimal large = BigDecimal.ZERO;
    private MemoizedExpression.@Nullable Outcome[] kept = {};
    private @Nullable TextConverter reader;

    protected EvaluationFrame(Conventions conventions) {
        this.conventions = conventions;
    }

    /** Reads an input as a number. */
    protected abstract int number(int input);

    /** Reads an input as a time. */
    protected abstract int time(int input);

    /** Reads an input as a text, which is null if it is missing. */
    protected abstract @Nullable String text(int input);

    /** Reads an input as a text, where a mark such as NA is a text like any other. */
    protected abstract @Nullable String written(int input);

    /** To be called before each row. */
    public final void nextRow() {
        row++;
    }

    /** Returns what reads the texts that are no cells of the input. */
    public final TextConverter reader() {
        if (reader == null) {
            reader = new TextConverter(this);
        }
        return reader;
    }

    final MemoizedExpression.Outcome kept(int slot) {
        if (slot >= kept.length) {
            kept = Arrays.copyOf(kept, 2 * slot + 1);
        }
        MemoizedExpression.Outcome value = kept[slot];
        if (value == null) {
            value = new MemoizedExpression.Outcome();
            kept[slot] = value;
        }
        return value;
    }

    public final int set(long unscaled, int scale) {
        digits = unscaled;
        return scale;
    }

    public final int set(Decimal number) {
        if (number.isLarge()) {
            large = number.toBigDecimal();
            return Row.LARGE;
        }
        return set(number.unscaled(), number.scale());
    }

    /** Takes null for a missing number. */
    public final int set(@Nullable BigDecimal number) {
        if (number == null) {
            return Row.MISSING;
        }
        Decimal held = Decimal.of(number);
        if (held.isLarge()) {
            BigDecimal bare = number.stripTrailingZeros();
            if (bare.scale() > MOST_DIGITS || bare.precision() - bare.scale() > MOST_DIGITS) {
                throw new BadValueException("has more than " + Text.count(MOST_DIGITS, "digit")
                        + " before or after its point. Use round(x, 20), or smaller numbers");
            }
            held = Decimal.of(bare.scale() < 0 ? bare.setScale(0) : bare);
        }
        return set(held);
    }

    public final int setCondition(boolean holds) {
        return set(holds ? 1 : 0, 0);
    }

    public final int setTime(long millis, int picos) {
        if (picos == 0) {
            return set(millis, 3);
        }
        return picos % PICOS_PER_MICRO == 0
                ? set(millis * 1000 + picos / PICOS_PER_MICRO, 6)
                : set(BigDecimal.valueOf(millis, 3).add(BigDecimal.valueOf(picos, 12)));
    }

    /** Returns the number in the register, which is not missing. */
    public final BigDecimal get(int scale) {
        return scale == Row.LARGE ? large : BigDecimal.valueOf(digits, scale);
    }

    /** Returns the time in the register, rounded down. */
    public final long millis(int scale) {
        return scale == 3 ? digits : EpochSeconds.millis(get(scale));
    }

    /** Returns what that time has beyond its millisecond. */
    public final int picos(int scale) {
        return scale == 3 ? 0 : EpochSeconds.picos(get(scale));
    }

    /** Compares the number in the register with another, which is given as its digits and scale or else as a whole. */
    public final int compareWith(int scale, long otherDigits, int otherScale, @Nullable BigDecimal other) {
        return scale == otherScale && scale >= 0
                ? Long.compare(digits, otherDigits)
                : compareUnlike(scale, otherDigits, otherScale, other);
    }

    private int compareUnlike(int scale, long otherDigits, int otherScale, @Nullable BigDecimal other) {
        if (scale >= 0 && otherScale >= 0) {
            long own = Arithmetic.scaleUp(digits, Math.max(0, otherScale - scale));
            long others = Arithmetic.scaleUp(otherDigits, Math.max(0, scale - otherScale));
            if (own != Arithmetic.OVERFLOW && others != Arithmetic.OVERFLOW) {
                return Long.compare(own, others);
            }
        }
        return get(scale).compareTo(other != null ? other : BigDecimal.valueOf(otherDigits, otherScale));
    }
}
