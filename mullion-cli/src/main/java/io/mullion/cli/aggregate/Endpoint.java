package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.sort.SpillStrings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The first or the last value of a column, by time and then by position in the input. */
final class Endpoint implements Fold {
    private final boolean last;
    private final int column;
    private @Nullable String chosen;
    private long time;
    private long position;

    Endpoint(boolean last, int column) {
        this.last = last;
        this.column = column;
    }

    @Override
    public void add(Row row) {
        offer(row.text(column), row.time(), row.position());
    }

    @Override
    public void merge(Fold other) {
        var that = (Endpoint) other;
        offer(that.chosen, that.time, that.position);
    }

    private void offer(@Nullable String text, long itsTime, long itsPosition) {
        boolean later = itsTime != time ? itsTime > time : itsPosition > position;
        if (text != null && (chosen == null || later == last)) {
            chosen = text;
            time = itsTime;
            position = itsPosition;
        }
    }

    @Override
    public @Nullable String result() {
        return chosen;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        SpillStrings.write(chosen, out);
        out.writeLong(time);
        out.writeLong(position);
    }

    @Override
    public void read(DataInput in) throws IOException {
        chosen = SpillStrings.read(in);
        time = in.readLong();
        position = in.readLong();
    }
}
