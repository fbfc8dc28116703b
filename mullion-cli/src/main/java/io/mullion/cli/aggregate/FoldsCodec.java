package io.mullion.cli.aggregate;

import io.mullion.cli.error.HeapAlarm;
import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Stores an accumulator. The bytes do not say which aggregates they are of: a resumed run has the same ones. */
record FoldsCodec(RowAggregate aggregate) implements Codec<Fold[]> {
    @Override
    public void write(Fold[] folds, DataOutput out) throws IOException {
        HeapAlarm.check();
        for (Fold fold : folds) {
            fold.write(out);
        }
    }

    @Override
    public Fold[] read(DataInput in) throws IOException {
        HeapAlarm.check();
        Fold[] folds = aggregate.createAccumulator();
        for (Fold fold : folds) {
            fold.read(in);
        }
        return folds;
    }
}
