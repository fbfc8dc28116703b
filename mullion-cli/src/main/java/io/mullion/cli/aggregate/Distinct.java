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
    private final int limit;
    private DistinctCount texts;

    Distinct(int column, Exactness exactness) {
        this.column = column;
        this.limit = exactness.limit();
        this.texts = exactness.newDistinctCount();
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
        // There is an estimate only because there were more than the limit.
        return Long.toString(isEstimate() ? Math.max(limit + 1L, texts.result()) : texts.result());
    }

    @Override
    public boolean isEstimate() {
        return !texts.isExact();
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
