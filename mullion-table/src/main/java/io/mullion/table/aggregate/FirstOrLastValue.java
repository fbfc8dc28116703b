package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import io.mullion.table.row.StoredPosition;
import io.mullion.table.sort.SpillStrings;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The first or the last value of a column, by time and then by position in the input. */
final class FirstOrLastValue implements ColumnAggregator {
    private final boolean last;
    private final int column;
    private final boolean ofNumbers;
    private final int time;
    private final int picos;
    private final int position;
    /** It holds a {@code String}, or a {@link Decimal}. */
    private final int chosen;

    FirstOrLastValue(boolean last, int column, boolean ofNumbers, Accumulator.Layout layout) {
        this.last = last;
        this.column = column;
        this.ofNumbers = ofNumbers;
        this.time = layout.words(1);
        this.picos = layout.words(1);
        this.position = layout.words(1);
        this.chosen = layout.slot();
    }

    private void offer(Accumulator state, @Nullable Object value, long itsTime, long itsPicos, long itsPosition) {
        long[] words = state.words;
        boolean later = itsTime != words[time]
                ? itsTime > words[time]
                : itsPicos != words[picos] ? itsPicos > words[picos] : itsPosition > words[position];
        if (value != null && (later == last || state.get(chosen) == null)) {
            state.set(chosen, value);
            words[time] = itsTime;
            words[picos] = itsPicos;
            words[position] = itsPosition;
        }
    }

    boolean hasValue(Row row) {
        return ofNumbers ? row.scale(column) != Row.MISSING : row.text(column) != null;
    }

    void forget(Accumulator state) {
        state.set(chosen, null);
    }

    @Nullable
    Object result(Accumulator state) {
        Object value = state.get(chosen);
        return value instanceof Decimal number ? number.toBigDecimal() : value;
    }

    @Override
    public void add(Row row, Accumulator state) {
        offer(state, ofNumbers ? row.number(column) : row.text(column), row.time(), row.picos(), row.position());
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        offer(state, other.get(chosen), other.words[time], other.words[picos], other.words[position]);
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        Object value = result(state);
        SpillStrings.write(value == null ? null : value.toString(), out);
        out.writeLong(state.words[time]);
        StoredPosition.write(state.words[position], (int) state.words[picos], out);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        String text = SpillStrings.read(in);
        long itsTime = in.readLong();
        StoredPosition stored = StoredPosition.read(in);
        Object value = ofNumbers && text != null ? Decimal.of(new BigDecimal(text)) : text;
        offer(state, value, itsTime, stored.picos(), stored.position());
    }
}
