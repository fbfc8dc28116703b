package io.mullion.conformance.rereading;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Keeps logs as bytes by id, apart from their keys, whose bytes hold only the ids.
 *
 * <p>Invariant: each log that a call creates or rereads is, by the end of that call, either dropped or written into the
 * key's bytes exactly once. Anything else is a leak or a log with two owners, and fails.
 */
final class LogStore<T> implements Storage<T> {
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    private record Entry(byte[] element, long tag) {}

    private final Codec<T> elements;
    private final Map<Long, List<Entry>> logs = new HashMap<>();
    private final List<Handle> handlesOfCall = new ArrayList<>();
    private long created;

    LogStore(StoredType<T> elementType) {
        elements = codecOf(elementType);
    }

    Log<T> create() {
        logs.put(created, new ArrayList<>());
        return open(created++);
    }

    void beginCall() {
        handlesOfCall.clear();
    }

    void endCall() {
        for (Handle handle : handlesOfCall) {
            if (handle.open) {
                throw new IllegalStateException(
                        "Log " + handle.id + " has leaked: its key neither kept nor dropped it.");
            }
        }
    }

    @Override
    public <V> Codec<V> codec(StoredType<V> type) {
        return codecOf(type);
    }

    private static <V> Codec<V> codecOf(StoredType<V> type) {
        Codec<V> own = type.codec();
        return own != null ? own : new AnyCodec<>();
    }

    @Override
    public void writeLog(Log<T> log, DataOutput out) throws IOException {
        out.writeLong(((Handle) log).close());
    }

    @Override
    public Log<T> readLog(DataInput in) throws IOException {
        return open(in.readLong());
    }

    private Handle open(long id) {
        Handle handle = new Handle(id);
        handlesOfCall.add(handle);
        return handle;
    }

    /** Good for one call only, so an algorithm that keeps one for the next is found out. */
    private final class Handle implements Log<T> {
        private final long id;
        private boolean open = true;

        Handle(long id) {
            this.id = id;
        }

        @Override
        public void append(T element, long tag) {
            try {
                entries().add(new Entry(BinaryIo.bytesOf(out -> elements.write(element, out)), tag));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Entries<T> read() {
            Entries<T> read = new Entries<>(entries().size());
            try {
                for (Entry entry : entries()) {
                    read.append(Bytes.read(entry.element(), elements::read), entry.tag());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return read;
        }

        @Override
        public void replace(Entries<T> replacement) {
            entries().clear();
            for (int i = 0; i < replacement.size(); i++) {
                append(replacement.element(i), replacement.tag(i));
            }
        }

        @Override
        public void join(Log<T> later) {
            entries().addAll(((Handle) later).entries());
            later.drop();
        }

        @Override
        public void drop() {
            logs.remove(close());
        }

        private long close() {
            requireOpen();
            open = false;
            return id;
        }

        private List<Entry> entries() {
            requireOpen();
            return Objects.requireNonNull(logs.get(id));
        }

        private void requireOpen() {
            if (!open) {
                throw new IllegalStateException("Log " + id + " was used after it had been dropped or written.");
            }
        }
    }
}
