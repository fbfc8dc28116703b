package io.mullion.cli.run;

import io.mullion.functions.DeltaFunction;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;

/** How far apart two rows are in a column. If either lacks a value this is NaN, which reaches no threshold. */
record ColumnDelta(int column) implements DeltaFunction<Row> {
    @Override
    public double getDelta(Row older, Row newer) {
        Decimal a = older.number(column);
        Decimal b = newer.number(column);
        // Subtracting doubles would put 0.4 further than 0.3 from 0.1.
        return a == null || b == null
                ? Double.NaN
                : a.toBigDecimal().subtract(b.toBigDecimal()).abs().doubleValue();
    }
}
