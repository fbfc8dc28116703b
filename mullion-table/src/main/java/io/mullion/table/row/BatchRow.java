package io.mullion.table.row;

import io.mullion.table.value.Decimal;
import org.jspecify.annotations.Nullable;

/** A place in a batch. */
final class BatchRow extends Row {
    private final ColumnBatch batch;
    private final int row;

    BatchRow(ColumnBatch batch, int row) {
        this.batch = batch;
        this.row = row;
    }

    @Override
    public long position() {
        return batch.position(row);
    }

    @Override
    public long time() {
        return batch.times[row];
    }

    @Override
    public int picos() {
        return batch.picos(row);
    }

    @Override
    public Key key() {
        return batch.keys.get(row);
    }

    @Override
    public int scale(int index) {
        return batch.numbers[index].scale(row);
    }

    @Override
    public long unscaled(int index) {
        return batch.numbers[index].unscaled(row);
    }

    @Override
    public @Nullable Decimal number(int index) {
        return batch.numbers[index].get(row);
    }

    @Override
    public @Nullable String text(int index) {
        return batch.texts[index].getOrNull(row);
    }

    @Override
    public String original() {
        return batch.original(row);
    }

    @Override
    int numbers() {
        return batch.numbers.length;
    }

    @Override
    int texts() {
        return batch.texts.length;
    }
}
