package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.spec.AggSpec.Kind;
import io.mullion.cli.value.Decimal;
import io.mullion.cli.value.ExactSum;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The sum, mean or sample standard deviation of a column.
 *
 * <p>The sums are exact and only the result is rounded, so the textbook formula for the variance loses nothing to
 * cancellation.
 */
final class Moments implements Fold {
    private static final MathContext RESULT = MathContext.DECIMAL64;

    private final Kind kind;
    private final int column;
    private final ExactSum sum = new ExactSum();
    private final @Nullable ExactSum squares;
    private long count;

    Moments(Kind kind, int column) {
        this.kind = kind;
        this.column = column;
        this.squares = kind == Kind.STDDEV ? new ExactSum() : null;
    }

    @Override
    public void add(Row row) {
        Decimal number = row.number(column);
        if (number != null) {
            count++;
            sum.add(number);
            if (squares != null) {
                squares.addSquareOf(number);
            }
        }
    }

    @Override
    public void merge(Fold other) {
        var that = (Moments) other;
        count += that.count;
        sum.add(that.sum);
        if (squares != null && that.squares != null) {
            squares.add(that.squares);
        }
    }

    @Override
    public @Nullable String result() {
        if (squares != null) {
            return count < 2 ? null : Decimal.format(deviation(squares.value()));
        }
        return count == 0 ? null : Decimal.format(kind == Kind.SUM ? sum.value() : mean());
    }

    /** At least as many digits as the sum has, so that the mean of long numbers is not cut short. */
    private BigDecimal mean() {
        BigDecimal total = sum.value().stripTrailingZeros();
        int digits = Math.max(RESULT.getPrecision(), total.precision());
        return total.divide(BigDecimal.valueOf(count), new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private BigDecimal deviation(BigDecimal sumOfSquares) {
        var n = BigDecimal.valueOf(count);
        BigDecimal spread = n.multiply(sumOfSquares).subtract(sum.value().pow(2));
        return spread.divide(n.multiply(n.subtract(BigDecimal.ONE)), MathContext.DECIMAL128)
                .sqrt(RESULT);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeLong(count);
        sum.write(out);
        if (squares != null) {
            squares.write(out);
        }
    }

    @Override
    public void read(DataInput in) throws IOException {
        count = in.readLong();
        sum.read(in);
        if (squares != null) {
            squares.read(in);
        }
    }
}
