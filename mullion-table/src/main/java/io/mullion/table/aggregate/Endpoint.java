package io.mullion.table.aggregate;

import io.mullion.table.row.Row;
import io.mullion.table.row.StoredPosition;
import io.mullion.table.sort.SpillStrings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The first or the last value of a column, by time and then by position in the input. */
final class Endpoint implements ColumnAggregator {
    private final boolean last;
    private final int column;
    private final int time;
    private final int picos;
    private final int position;
    private final int chosen;

    Endpoint(boolean last, int column, Accumulator.Layout layout) {
        this.last = last;
        this.column = column;
        this.time = layout.words(1);
        this.picos = layout.words(1);
        this.position = layout.words(1);
        this.chosen = layout.slot();
    }

    private void offer(Accumulator state, @Nullable String text, long itsTime, long itsPicos, long itsPosition) {
        long[] words = state.words;
        boolean later = itsTime != words[time]
                ? itsTime > words[time]
                : itsPicos != words[picos] ? itsPicos > words[picos] : itsPosition > words[position];
        if (text != null && (later == last || state.get(chosen) == null)) {
            state.set(chosen, text);
            words[time] = itsTime;
            words[picos] = itsPicos;
            words[position] = itsPosition;
        }
    }

    @Nullable
    String result(Accumulator state) {
        return (String) state.get(chosen);
    }

    @Override
    public void add(Row row, Accumulator state) {
        offer(state, row.text(column), row.time(), row.picos(), row.position());
    }

    @Override
    public void merge(Accumulator state, Accumulator other) {
        offer(state, result(other), other.words[time], other.words[picos], other.words[position]);
    }

    @Override
    public void write(Accumulator state, DataOutput out) throws IOException {
        SpillStrings.write(result(state), out);
        out.writeLong(state.words[time]);
        StoredPosition.write(state.words[position], (int) state.words[picos], out);
    }

    @Override
    public void read(Accumulator state, DataInput in) throws IOException {
        String text = SpillStrings.read(in);
        long itsTime = in.readLong();
        StoredPosition stored = StoredPosition.read(in);
        offer(state, text, itsTime, stored.picos(), stored.position());
    }
}
