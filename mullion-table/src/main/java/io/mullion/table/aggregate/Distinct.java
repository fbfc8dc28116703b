package io.mullion.table.aggregate;

import io.mullion.sketches.DistinctCount;
import io.mullion.table.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.text.Normalizer;

/** The number of different texts in a column. They differ as keys do. */
final class Distinct implements ColumnAggregator {
    private final int column;
    private final Exactness exactness;
    private final int slot;

    Distinct(int column, Exactness exactness, Accumulator.Layout layout) {
        this.column = column;
        this.exactness = exactness;
        this.slot = layout.slot();
    }

    /** An accumulator that has had no value has no counter. */
    private DistinctCount texts(Accumulator state) {
        return state.get(slot) instanceof DistinctCount texts ? texts : exactness.newDistinctCount();
    }

    long result(Accumulator state) {
        // There is an estimate only because there were more than the limit.
        long count = texts(state).result();
        return isEstimate(state) ? Math.max(exactness.limit() + 1L, count) : count;
    }

    boolean isEstimate(Accumulator state) {
        return !texts(state).isExact();
    }

    private DistinctCount kept(Accumulator state) {
        if (state.get(slot) == null) {
            state.set(slot, exactness.newDistinctCount());
        }
        return texts(state);
    }

    @Override
    public void add(Row row, Accumulator state) {
        String text = row.text(column);
        if (text != null) {
            kept(state).add(Normalizer.normalize(text, Normalizer.Form.NFC));
        }
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        kept(state).merge(texts(other));
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        texts(state).write(out);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        state.set(slot, DistinctCount.read(in));
    }
}
