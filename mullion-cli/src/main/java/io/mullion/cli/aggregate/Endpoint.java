package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.row.StoredPosition;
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
    private int picos;
    private long position;

    Endpoint(boolean last, int column) {
        this.last = last;
        this.column = column;
    }

    @Override
    public void add(Row row) {
        offer(row.text(column), row.time(), row.picos(), row.position());
    }

    @Override
    public void merge(Fold other) {
        var that = (Endpoint) other;
        offer(that.chosen, that.time, that.picos, that.position);
    }

    private void offer(@Nullable String text, long itsTime, int itsPicos, long itsPosition) {
        boolean later =
                itsTime != time ? itsTime > time : itsPicos != picos ? itsPicos > picos : itsPosition > position;
        if (text != null && (chosen == null || later == last)) {
            chosen = text;
            time = itsTime;
            picos = itsPicos;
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
        StoredPosition.write(position, picos, out);
    }

    @Override
    public void read(DataInput in) throws IOException {
        chosen = SpillStrings.read(in);
        time = in.readLong();
        StoredPosition stored = StoredPosition.read(in);
        position = stored.position();
        picos = stored.picos();
    }
}
