package io.mullion.table.row;

import io.mullion.table.error.HeapAlarm;
import io.mullion.table.sort.SpillCodec;
import io.mullion.table.sort.SpillStrings;
import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes the rows of one sort, for the same object to read. Common keys are written as numbers, and rows are read into
 * {@link ColumnBatch}es, so neither costs an object of its own.
 */
public final class RowSpillCodec implements SpillCodec<Row> {
    private static final int BATCH_ROWS = 512;

    /** A row keeps its whole batch in memory, so long texts and keys end a batch early. */
    private static final long BATCH_TEXT_BYTES = 256 * 1024;

    private static final long MOST_NUMBERED_BYTES = 2 << 20;
    private static final int SPELLED = -1;

    private final Columns columns;
    private final KeyCodec keyCodec = new KeyCodec();
    private final Map<Key, Integer> numbers = new HashMap<>();
    private final List<Key> keys = new ArrayList<>();
    private long keyBytes;
    private ColumnBatch batch;
    private long textBytesInBatch;

    public RowSpillCodec(Columns columns) {
        this.columns = columns;
        this.batch = new ColumnBatch(columns, BATCH_ROWS);
    }

    @Override
    public void write(Row row, DataOutput out) throws IOException {
        HeapAlarm.check();
        int number = numberOf(row.key());
        out.writeLong(row.time());
        out.writeLong(row.position());
        out.writeLong((long) number << Integer.SIZE | row.picos());
        if (number == SPELLED) {
            keyCodec.write(row.key(), out);
        }
        for (int i = 0; i < row.numbers(); i++) {
            int scale = row.scale(i);
            out.writeByte(scale);
            if (scale >= 0) {
                out.writeLong(row.unscaled(i));
            } else if (scale == Row.LARGE) {
                Objects.requireNonNull(row.number(i)).write(out);
            }
        }
        for (int i = 0; i < row.texts(); i++) {
            SpillStrings.write(row.text(i), out);
        }
    }

    private int numberOf(Key key) {
        Integer known = numbers.get(key);
        if (known != null || keyBytes > MOST_NUMBERED_BYTES) {
            return known == null ? SPELLED : known;
        }
        keyBytes += keyCodec.heapBytes(key);
        numbers.put(key, keys.size());
        keys.add(key);
        return keys.size() - 1;
    }

    @Override
    public Row read(DataInput in) throws IOException {
        HeapAlarm.check();
        if (batch.isFull() || textBytesInBatch >= BATCH_TEXT_BYTES) {
            batch = new ColumnBatch(columns, BATCH_ROWS);
            textBytesInBatch = 0;
        }
        int row = batch.size();
        long time = in.readLong();
        batch.setPosition(row, in.readLong());
        long keyAndPicos = in.readLong();
        int number = (int) (keyAndPicos >> Integer.SIZE);
        batch.setTime(row, time, (int) keyAndPicos);
        batch.keys.set(row, number == SPELLED ? readKey(in) : keys.get(number));
        for (DecimalColumn column : batch.numbers) {
            int scale = in.readByte();
            switch (scale) {
                case Row.MISSING -> column.setMissing(row);
                case Row.LARGE -> column.set(row, Decimal.read(in));
                default -> column.set(row, in.readLong(), scale);
            }
        }
        for (CodedColumn<String> column : batch.texts) {
            String text = SpillStrings.read(in);
            if (text == null) {
                column.setCode(row, CodedColumn.MISSING);
            } else {
                column.set(row, text);
                textBytesInBatch += SpillStrings.heapBytes(text);
            }
        }
        batch.endRows(1);
        return batch.row(row);
    }

    private Key readKey(DataInput in) throws IOException {
        Key key = keyCodec.read(in);
        textBytesInBatch += keyCodec.heapBytes(key);
        return key;
    }

    /** Counts a row as its copy would take, which is more than its share of a batch. */
    @Override
    public long heapBytes(Row row) {
        long bytes = 88 + 40L * row.numbers() + keyCodec.heapBytes(row.key());
        for (int i = 0; i < row.texts(); i++) {
            bytes += SpillStrings.heapBytes(row.text(i));
        }
        return bytes;
    }
}
