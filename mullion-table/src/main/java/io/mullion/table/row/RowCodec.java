package io.mullion.table.row;

import io.mullion.codec.Codec;
import io.mullion.table.error.HeapAlarm;
import io.mullion.table.sort.SpillStrings;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Stores rows, but not their original text: a row that is in a window is never late. Checkpoints hold these
 * bytes, so they may not change.
 */
public final class RowCodec implements Codec<Row> {
    private final KeyCodec keys = new KeyCodec();

    @Override
    public void write(Row row, DataOutput out) throws IOException {
        HeapAlarm.check();
        StoredPosition.write(row.position(), row.picos(), out);
        out.writeLong(row.time());
        keys.write(row.key(), out);
        out.writeInt(row.numbers());
        for (int i = 0; i < row.numbers(); i++) {
            Decimal number = row.number(i);
            out.writeBoolean(number != null);
            if (number != null) {
                number.write(out);
            }
        }
        out.writeInt(row.texts());
        for (int i = 0; i < row.texts(); i++) {
            SpillStrings.write(row.text(i), out);
        }
    }

    @Override
    public Row copy(Row row) {
        return row;
    }

    @Override
    public Row read(DataInput in) throws IOException {
        HeapAlarm.check();
        StoredPosition stored = StoredPosition.read(in);
        long time = in.readLong();
        Key key = keys.read(in);
        @Nullable Decimal[] numbers = new Decimal[in.readInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = in.readBoolean() ? Decimal.read(in) : null;
        }
        return new CopiedRow(stored.position(), time, stored.picos(), key, numbers, SpillStrings.readAll(in), "");
    }
}
