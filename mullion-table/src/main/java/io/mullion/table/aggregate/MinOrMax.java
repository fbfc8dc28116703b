package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The least or the greatest number of a column. */
final class MinOrMax implements ColumnAggregator {
    private static final long NONE = 0;
    private static final long LARGE = -1;

    private final boolean greatest;
    private final int column;

    /**
     * The index of a word that holds {@link #NONE}, {@link #LARGE} if the number is in the slot, or else the number's
     * scale plus one. The next word holds its digits.
     */
    private final int kind;

    private final int slot;

    MinOrMax(boolean greatest, int column, Accumulator.Layout layout) {
        this.greatest = greatest;
        this.column = column;
        this.kind = layout.words(2);
        this.slot = layout.overflowSlot();
    }

    @Override
    public void add(Row row, Accumulator state) {
        int scale = row.scale(column);
        if (scale >= 0 && state.words[kind] == scale + 1) {
            offerAlike(row.unscaled(column), state);
        } else {
            offer(row.number(column), state);
        }
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        if (other.words[kind] > 0 && state.words[kind] == other.words[kind]) {
            offerAlike(other.words[kind + 1], state);
        } else {
            offer(best(other), state);
        }
    }

    private void offerAlike(long digits, Accumulator state) {
        long best = state.words[kind + 1];
        state.words[kind + 1] = greatest ? Math.max(best, digits) : Math.min(best, digits);
    }

    private void offer(@Nullable Decimal number, Accumulator state) {
        Decimal best = best(state);
        if (number != null && (best == null || (greatest ? best.isLessThan(number) : number.isLessThan(best)))) {
            state.words[kind] = number.isLarge() ? LARGE : number.scale() + 1;
            state.words[kind + 1] = number.unscaled();
            state.set(slot, number.isLarge() ? number : null);
        }
    }

    @Nullable
    Decimal best(Accumulator state) {
        long kept = state.words[kind];
        return kept == NONE
                ? null
                : kept == LARGE ? (Decimal) state.get(slot) : Decimal.of(state.words[kind + 1], (int) kept - 1);
    }

    @Nullable
    BigDecimal result(Accumulator state) {
        Decimal best = best(state);
        return best == null ? null : best.toBigDecimal();
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        Decimal best = best(state);
        out.writeBoolean(best != null);
        if (best != null) {
            best.write(out);
        }
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        offer(in.readBoolean() ? Decimal.read(in) : null, state);
    }
}
