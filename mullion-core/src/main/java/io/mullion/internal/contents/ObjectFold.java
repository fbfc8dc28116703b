package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A fold whose accumulator is an object, or null. */
abstract class ObjectFold<T, A> extends FoldContents<T> {
    private final StoredType<A> type;

    ObjectFold(StoredType<A> type) {
        this.type = type;
    }

    /** Users' accumulators may be null, and are handed back as they came. */
    @SuppressWarnings({"unchecked", "NullAway"})
    final A accumulator(@Nullable Object stored) {
        return (A) stored;
    }

    @Override
    public final void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException {
        out.writeBoolean(cell.ref != null);
        if (cell.ref != null) {
            storage.codec(type).write(accumulator(cell.ref), out);
        }
    }

    @Override
    public final void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        cell.ref = in.readBoolean() ? storage.codec(type).read(in) : null;
    }

    @Override
    Cell copy(Cell cell, Copier copier) throws Exception {
        Cell copy = new Cell();
        copy.ref = cell.ref == null ? null : copier.copy(accumulator(cell.ref), type);
        return copy;
    }
}
