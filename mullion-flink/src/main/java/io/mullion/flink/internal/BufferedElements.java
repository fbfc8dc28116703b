package io.mullion.flink.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The elements and tags of one log of Flink's current key.
 *
 * <p>They are Flink's own list state, unless there are subclasses of a POJO among them. Flink cannot migrate those: the
 * heap back end takes its snapshot before it meets them, and RocksDB keeps writing their old fields. So from the first
 * such element on, a subtask and its successors append bytes to a second list. A log is the first list and then the
 * second.
 */
final class BufferedElements<T> implements ListState<Tuple2<T, Long>> {
    private final KeyedStateBackend<?> backend;
    private final VersionedSerializers.Versioned<T> codec;
    private final ListStateDescriptor<Tuple2<T, Long>> objects;
    private final ListStateDescriptor<byte[]> bytes =
            new ListStateDescriptor<>("mullion-log-bytes", BytePrimitiveArraySerializer.INSTANCE);
    private final DataOutputSerializer out = new DataOutputSerializer(64);
    private final boolean stored;
    private boolean asBytes;
    private Long log = 0L;

    /** {@code stored} is false in batch mode, which takes no checkpoints and so needs no migration. */
    BufferedElements(
            KeyedStateBackend<?> backend, VersionedSerializers serializers, TypeInformation<T> type, boolean stored) {
        this.backend = backend;
        this.codec = serializers.codec(type);
        this.objects = new ListStateDescriptor<>("mullion-logs", Types.<Tuple2<T, Long>>TUPLE(type, Types.LONG));
        this.stored = stored;
        this.asBytes = serializers.hasStoredSubclasses();
    }

    /** Has Flink check and migrate the restored elements, which it does when they are first asked for. */
    void open() throws Exception {
        list(objects);
    }

    BufferedElements<T> select(long id) {
        log = id;
        return this;
    }

    private <E> ListState<E> list(ListStateDescriptor<E> descriptor) throws Exception {
        return backend.getPartitionedState(log, LongSerializer.INSTANCE, descriptor);
    }

    @Override
    public void add(Tuple2<T, Long> entry) throws Exception {
        lookForSubclass(entry);
        if (asBytes) {
            list(bytes).add(write(entry).getCopyOfBuffer());
        } else {
            list(objects).add(entry);
        }
    }

    @Override
    public void addAll(List<Tuple2<T, Long>> entries) throws Exception {
        for (Tuple2<T, Long> entry : entries) {
            lookForSubclass(entry);
        }
        if (asBytes) {
            List<byte[]> written = new ArrayList<>(entries.size());
            for (Tuple2<T, Long> entry : entries) {
                written.add(write(entry).getCopyOfBuffer());
            }
            list(bytes).addAll(written);
        } else {
            list(objects).addAll(entries);
        }
    }

    private void lookForSubclass(Tuple2<T, Long> entry) throws IOException {
        if (stored && !asBytes && codec.mayHoldSubclass(entry.f0)) {
            write(entry);
            asBytes = codec.hasMetSubclass();
        }
    }

    private DataOutputSerializer write(Tuple2<T, Long> entry) throws IOException {
        out.clear();
        codec.write(entry.f0, out);
        out.writeLong(entry.f1);
        return out;
    }

    @Override
    public void update(List<Tuple2<T, Long>> entries) throws Exception {
        clear();
        addAll(entries);
    }

    @Override
    public @Nullable Iterable<Tuple2<T, Long>> get() throws Exception {
        Iterable<Tuple2<T, Long>> earlier = list(objects).get();
        Iterable<byte[]> later = asBytes ? list(bytes).get() : null;
        if (later == null) {
            return earlier;
        }
        List<Tuple2<T, Long>> entries = new ArrayList<>();
        if (earlier != null) {
            earlier.forEach(entries::add);
        }
        for (byte[] entry : later) {
            DataInputDeserializer in = new DataInputDeserializer(entry);
            entries.add(Tuple2.of(codec.read(in), in.readLong()));
        }
        return entries;
    }

    @Override
    public void clear() {
        try {
            list(objects).clear();
            if (asBytes) {
                list(bytes).clear();
            }
        } catch (Exception e) {
            throw new FlinkRuntimeException(e);
        }
    }
}
