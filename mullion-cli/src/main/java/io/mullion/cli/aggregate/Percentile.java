package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.spec.Doubles;
import io.mullion.cli.value.Decimal;
import io.mullion.sketches.Quantiles;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The median or another percentile of a column, whose numbers it takes as doubles. The reader checks that they fit. */
final class Percentile implements Fold {
    private final double fraction;
    private final int column;
    private final Exactness exactness;
    private Quantiles numbers;

    Percentile(double fraction, int column, Exactness exactness) {
        this.fraction = fraction;
        this.column = column;
        this.exactness = exactness;
        this.numbers = exactness.newQuantiles();
    }

    @Override
    public void add(Row row) {
        Decimal number = row.number(column);
        if (number != null) {
            numbers.add(number.toBigDecimal().doubleValue());
        }
    }

    @Override
    public void merge(Fold other) {
        numbers.merge(((Percentile) other).numbers);
    }

    @Override
    public @Nullable String result() {
        return resultAt(fraction);
    }

    private @Nullable String resultAt(double anyFraction) {
        Double value = numbers.result(anyFraction);
        return value == null ? null : Decimal.format(new BigDecimal(Doubles.spell(value, exactness.rules())));
    }

    @Override
    public boolean isEstimate() {
        return isEstimateAt(fraction);
    }

    /** The least and the greatest number are always known. */
    private boolean isEstimateAt(double anyFraction) {
        return anyFraction > 0 && anyFraction < 1 && !numbers.isExact();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        numbers.write(out);
    }

    @Override
    public void read(DataInput in) throws IOException {
        numbers = Quantiles.read(in);
    }

    /** A further percentile of a column. It keeps nothing, and reads the numbers of the first. */
    record Further(Percentile first, double fraction) implements Fold {
        @Override
        public void add(Row row) {}

        @Override
        public void merge(Fold other) {}

        @Override
        public @Nullable String result() {
            return first.resultAt(fraction);
        }

        @Override
        public boolean isEstimate() {
            return first.isEstimateAt(fraction);
        }

        @Override
        public void write(DataOutput out) {}

        @Override
        public void read(DataInput in) {}
    }
}
