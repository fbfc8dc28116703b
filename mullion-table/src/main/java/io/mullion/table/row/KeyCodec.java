package io.mullion.table.row;

import io.mullion.table.error.HeapAlarm;
import io.mullion.table.sort.SpillCodec;
import io.mullion.table.sort.SpillStrings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Stores keys. Checkpoints hold these bytes, so they may not change. */
public final class KeyCodec implements SpillCodec<Key> {
    @Override
    public void write(Key key, DataOutput out) throws IOException {
        HeapAlarm.check();
        SpillStrings.writeAll(key.parts(), out);
    }

    @Override
    public Key read(DataInput in) throws IOException {
        HeapAlarm.check();
        return new Key(SpillStrings.readAll(in));
    }

    @Override
    public long heapBytes(Key key) {
        return 24 + SpillStrings.heapBytes(key.parts());
    }
}
