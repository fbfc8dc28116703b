package io.mullion.table.aggregate;

import io.mullion.sketches.Quantiles;
import io.mullion.table.row.Row;
import io.mullion.table.spec.Doubles;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The numbers of a column, for its percentiles. It takes them as doubles, and the reader checks that they fit. */
final class Percentile implements ColumnAggregator {
    /** Up to these, digits and their power of ten are exact doubles, so that one division rounds correctly. */
    private static final long EXACT_DIGITS = 1L << 53;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private final int column;
    private final Exactness exactness;
    private final int slot;

    Percentile(int column, Exactness exactness, Accumulator.Layout layout) {
        this.column = column;
        this.exactness = exactness;
        this.slot = layout.slot();
    }

    /** An accumulator that has had no value has no numbers. */
    private Quantiles numbers(Accumulator state) {
        return state.get(slot) instanceof Quantiles numbers ? numbers : exactness.newQuantiles();
    }

    private Quantiles kept(Accumulator state) {
        if (state.get(slot) == null) {
            state.set(slot, exactness.newQuantiles());
        }
        return numbers(state);
    }

    @Nullable
    BigDecimal result(Accumulator state, double fraction) {
        Double value = numbers(state).result(fraction);
        return value == null ? null : new BigDecimal(Doubles.spell(value, exactness.rules()));
    }

    /** The least and the greatest number are always known. */
    boolean isEstimate(Accumulator state, double fraction) {
        return fraction > 0 && fraction < 1 && !numbers(state).isExact();
    }

    @Override
    public void add(Row row, Accumulator state) {
        int scale = row.scale(column);
        if (scale >= 0 && Math.abs(row.unscaled(column)) < EXACT_DIGITS) {
            kept(state).add((double) row.unscaled(column) / POWERS_OF_TEN[scale]);
        } else if (scale != Row.MISSING) {
            kept(state)
                    .add(Objects.requireNonNull(row.number(column))
                            .toBigDecimal()
                            .doubleValue());
        }
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        kept(state).merge(numbers(other));
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        numbers(state).write(out);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        state.set(slot, Quantiles.read(in));
    }
}
