package io.mullion.table.row;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows, as typed {@link Columns}. A reader sets the values of the row at {@link #size} in any order, and
 * then ends it. A row that is not ended is simply written over.
 *
 * <p>One thread fills it, and hands it over before another reads it. Rows that have been ended never change.
 */
public final class ColumnBatch {
    public final CodedColumn<Key> keys;
    public final DecimalColumn[] numbers;
    public final CodedColumn<String>[] texts;

    final long[] times;
    private long firstPosition;

    /** Null if the rows are consecutive. */
    private long @Nullable [] positions;

    /** Null while all are 0. */
    private int @Nullable [] picos;

    private IntFunction<String> originals = row -> "";
    private int size;

    @SuppressWarnings({"unchecked", "rawtypes"}) // An array cannot be created with its type argument.
    public ColumnBatch(Columns columns, int capacity) {
        times = new long[capacity];
        keys = new CodedColumn<>(capacity);
        numbers = new DecimalColumn[columns.numbers().size()];
        texts = new CodedColumn[columns.texts().size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = new DecimalColumn(capacity);
        }
        for (int i = 0; i < texts.length; i++) {
            texts[i] = new CodedColumn<>(capacity);
        }
    }

    private ColumnBatch(ColumnBatch same, long firstPosition) {
        keys = same.keys;
        numbers = same.numbers;
        texts = same.texts;
        times = same.times;
        picos = same.picos;
        originals = same.originals;
        size = same.size;
        this.firstPosition = firstPosition;
    }

    /** Returns some rows of a batch that is complete, the first of which has this position. */
    public List<Row> rows(int from, int count, long position) {
        return new Rows(new ColumnBatch(this, position - from), from, count);
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size == times.length;
    }

    public void setTime(int row, long millis, int finer) {
        times[row] = millis;
        if (picos == null && finer != 0) {
            picos = new int[times.length];
        }
        if (picos != null) {
            picos[row] = finer;
        }
    }

    /** Sets the times of the first rows, which have no finer digits. */
    public void setTimes(long[] millis, int count) {
        System.arraycopy(millis, 0, times, 0, count);
    }

    /** Ends so many rows. */
    public void endRows(int count) {
        size += count;
    }

    /** Says how many rows precede the first. */
    public void setFirstPosition(long position) {
        firstPosition = position;
    }

    /** For a batch whose rows are not consecutive, says how many precede one. */
    void setPosition(int row, long position) {
        if (positions == null) {
            positions = new long[times.length];
        }
        positions[row] = position;
    }

    long position(int row) {
        return positions == null ? firstPosition + row : positions[row];
    }

    /** Says how to get a row's {@link Row#original}. */
    public void setOriginals(IntFunction<String> byRow) {
        originals = byRow;
    }

    int picos(int row) {
        return picos == null ? 0 : picos[row];
    }

    String original(int row) {
        return originals.apply(row);
    }

    public Row row(int index) {
        return new BatchRow(this, index);
    }

    private static final class Rows extends AbstractList<Row> implements RandomAccess {
        private final ColumnBatch batch;
        private final int from;
        private final int count;

        Rows(ColumnBatch batch, int from, int count) {
            this.batch = batch;
            this.from = from;
            this.count = count;
        }

        @Override
        public Row get(int index) {
            return batch.row(from + Objects.checkIndex(index, count));
        }

        @Override
        public int size() {
            return count;
        }
    }
}
