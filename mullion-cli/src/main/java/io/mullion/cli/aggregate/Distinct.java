package io.mullion.cli.aggregate;

import io.mullion.cli.row.Row;
import io.mullion.sketches.DistinctCount;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.text.Normalizer;

/** The number of different texts in a column. They differ as keys do. */
final class Distinct implements Fold {
    private final int column;
    private DistinctCount texts = new DistinctCount();

    Distinct(int column) {
        this.column = column;
    }

    @Override
    public void add(Row row) {
        String text = row.text(column);
        if (text != null) {
            texts.add(Normalizer.normalize(text, Normalizer.Form.NFC));
        }
    }

    @Override
    public void merge(Fold other) {
        texts.merge(((Distinct) other).texts);
    }

    @Override
    public String result() {
        return Long.toString(texts.result());
    }

    @Override
    public void write(DataOutput out) throws IOException {
        texts.write(out);
    }

    @Override
    public void read(DataInput in) throws IOException {
        texts = DistinctCount.read(in);
    }
}
