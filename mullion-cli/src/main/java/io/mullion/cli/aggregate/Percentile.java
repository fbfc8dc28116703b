package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.spec.AggSpec;
import io.mullion.cli.value.Decimal;
import io.mullion.sketches.Quantiles;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The median or another percentile of a column, whose numbers it takes as doubles. The reader checks that they fit. */
final class Percentile implements Fold {
    private final AggSpec spec;
    private final int column;
    private Quantiles numbers = new Quantiles();

    Percentile(AggSpec spec, int column) {
        this.spec = spec;
        this.column = column;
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
        BigDecimal percent = spec.percent();
        Double value =
                numbers.result(percent == null ? 0.5 : percent.movePointLeft(2).doubleValue());
        return value == null ? null : Decimal.format(BigDecimal.valueOf(value));
    }

    @Override
    public void write(DataOutput out) throws IOException {
        numbers.write(out);
    }

    @Override
    public void read(DataInput in) throws IOException {
        numbers = Quantiles.read(in);
    }
}
