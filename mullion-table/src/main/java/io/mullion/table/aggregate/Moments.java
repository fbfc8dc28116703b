package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sum, mean or sample standard deviation of a column.
 *
 * <p>The sums are exact and only the result is rounded, so the textbook formula for the variance loses nothing to
 * cancellation.
 */
final class Moments implements ColumnAggregator {
    private static final MathContext RESULT = MathContext.DECIMAL64;

    private final int column;
    private final int count;
    private final ExactSum sum;
    private final @Nullable ExactSum squares;

    Moments(int column, boolean withSquares, Accumulator.Layout layout) {
        this.column = column;
        this.count = layout.words(1);
        this.sum = new ExactSum(layout);
        this.squares = withSquares ? new ExactSum(layout) : null;
    }

    @Override
    public void add(Row row, Accumulator state) {
        int scale = row.scale(column);
        if (scale >= 0 && squares == null) {
            state.words[count]++;
            sum.add(state, row.unscaled(column), scale);
        } else if (scale != Row.MISSING) {
            addAny(Objects.requireNonNull(row.number(column)), state);
        }
    }

    private void addAny(Decimal number, Accumulator state) {
        state.words[count]++;
        long digits = number.unscaled();
        if (number.isLarge()) {
            sum.add(state, number.toBigDecimal());
        } else {
            sum.add(state, digits, number.scale());
        }
        if (squares == null) {
            return;
        }
        if (!number.isLarge() && 2 * number.scale() <= Decimal.LONG_DIGITS && ExactSum.productFits(digits, digits)) {
            squares.add(state, digits * digits, 2 * number.scale());
        } else {
            squares.add(state, number.toBigDecimal().pow(2));
        }
    }

    @Nullable
    BigDecimal sum(Accumulator state) {
        return state.words[count] == 0 ? null : sum.value(state);
    }

    /** It has at least as many digits as the sum, so that the mean of long numbers is not cut short. */
    @Nullable
    BigDecimal mean(Accumulator state) {
        if (state.words[count] == 0) {
            return null;
        }
        BigDecimal total = sum.value(state);
        MathContext digits = total.precision() <= RESULT.getPrecision()
                ? RESULT
                : new MathContext(
                        Math.max(
                                RESULT.getPrecision(),
                                total.stripTrailingZeros().precision()),
                        RoundingMode.HALF_EVEN);
        return total.divide(BigDecimal.valueOf(state.words[count]), digits);
    }

    @Nullable
    BigDecimal deviation(Accumulator state) {
        if (state.words[count] < 2) {
            return null;
        }
        var n = BigDecimal.valueOf(state.words[count]);
        BigDecimal spread = n.multiply(Objects.requireNonNull(squares).value(state))
                .subtract(sum.value(state).pow(2));
        return spread.divide(n.multiply(n.subtract(BigDecimal.ONE)), MathContext.DECIMAL128)
                .sqrt(RESULT);
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        state.words[count] += other.words[count];
        sum.merge(state, other);
        if (squares != null) {
            squares.merge(state, other);
        }
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        out.writeLong(state.words[count]);
        sum.write(state, out);
        if (squares != null) {
            squares.write(state, out);
        }
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        state.words[count] = in.readLong();
        sum.read(state, in);
        if (squares != null) {
            squares.read(state, in);
        }
    }
}
