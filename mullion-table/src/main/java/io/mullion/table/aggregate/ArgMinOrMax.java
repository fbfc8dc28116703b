package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import io.mullion.table.spec.AggregateCall;
import io.mullion.table.spec.AggregateKind;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A value of the row whose number is the least or the greatest. Only rows with both count, and of equal ones the first.
 */
final class ArgMinOrMax implements ColumnAggregator {
    private final boolean greatest;
    private final int by;
    private final MinOrMax extreme;
    /** The first among the rows that have the extreme number. */
    private final FirstOrLastValue value;

    ArgMinOrMax(AggregateCall call, Accumulator.Layout layout) {
        this.greatest = call.kind() == AggregateKind.ARG_MAX;
        this.by = call.by();
        this.extreme = new MinOrMax(greatest, by, layout);
        this.value = new FirstOrLastValue(false, call.column(), call.ofNumbers(), layout);
    }

    @Nullable
    Object result(Accumulator state) {
        return value.result(state);
    }

    @Override
    public void add(Row row, Accumulator state) {
        if (value.hasValue(row) && competes(row.number(by), state)) {
            extreme.add(row, state);
            value.add(row, state);
        }
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        if (competes(extreme.best(other), state)) {
            extreme.merge(state, other);
            value.merge(state, other);
        }
    }

    /** Whether a number is at least as good as the best. If it is better, the value so far is forgotten. */
    private boolean competes(@Nullable Decimal number, Accumulator state) {
        Decimal best = extreme.best(state);
        if (number == null || best == null) {
            return number != null;
        }
        int lead = greatest ? number.compareWith(best) : best.compareWith(number);
        if (lead > 0) {
            value.forget(state);
        }
        return lead >= 0;
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        extreme.write(state, out);
        value.write(state, out);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        extreme.read(state, in);
        value.read(state, in);
    }
}
