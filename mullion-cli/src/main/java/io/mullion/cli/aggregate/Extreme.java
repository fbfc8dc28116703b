package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.cli.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The least or the greatest number of a column. */
final class Extreme implements Fold {
    private final boolean greatest;
    private final int column;
    private @Nullable Decimal best;

    Extreme(boolean greatest, int column) {
        this.greatest = greatest;
        this.column = column;
    }

    @Override
    public void add(Row row) {
        offer(row.number(column));
    }

    @Override
    public void merge(Fold other) {
        offer(((Extreme) other).best);
    }

    private void offer(@Nullable Decimal number) {
        if (number != null && (best == null || (greatest ? best.isLessThan(number) : number.isLessThan(best)))) {
            best = number;
        }
    }

    @Override
    public @Nullable String result() {
        return best == null ? null : Decimal.format(best.toBigDecimal());
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeBoolean(best != null);
        if (best != null) {
            best.write(out);
        }
    }

    @Override
    public void read(DataInput in) throws IOException {
        best = in.readBoolean() ? Decimal.read(in) : null;
    }
}
