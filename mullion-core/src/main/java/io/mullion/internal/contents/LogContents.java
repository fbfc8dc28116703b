package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;

/** Contents that are the elements themselves, in one of the host's logs. */
abstract class LogContents<T> extends Contents<T> {
    private final Supplier<Log<T>> logs;
    private final StoredType<T> type;

    LogContents(Supplier<Log<T>> logs, StoredType<T> type) {
        this.logs = logs;
        this.type = type;
    }

    /** Returns entries whose elements a function may keep or change. */
    final Entries<T> copy(Entries<T> entries, Copier copier) {
        Entries<T> copies = new Entries<>(entries.size());
        for (int i = 0; i < entries.size(); i++) {
            copies.append(copier.copy(entries.element(i), type), entries.tag(i));
        }
        return copies;
    }

    @SuppressWarnings("unchecked") // Only open and read fill a cell.
    final Log<T> log(Cell cell) {
        return (Log<T>) Objects.requireNonNull(cell.ref);
    }

    @Override
    public final void open(Cell cell) {
        cell.ref = logs.get();
    }

    @Override
    public final void absorb(Cell earlier, Cell later) {
        log(earlier).join(log(later));
    }

    @Override
    public final void drop(Cell cell) {
        log(cell).drop();
        cell.ref = null;
    }

    @Override
    public final void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException {
        storage.writeLog(log(cell), out);
    }

    @Override
    public final void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        cell.ref = storage.readLog(in);
    }
}
