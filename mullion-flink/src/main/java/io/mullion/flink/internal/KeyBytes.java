package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** The form of a key in Flink's state: its two alarms, its count of logs, and its state with the ids of its logs. */
final class KeyBytes<T, S extends KeyState> implements Storage<T> {
    private final Algorithm<T, S> algorithm;
    private final KeyedStateAccess<T> keyed;
    private final UntypedValueCodec untypedValues;
    private final DataOutputSerializer out = new DataOutputSerializer(256);

    KeyBytes(
            Algorithm<T, S> algorithm,
            KeyedStateAccess<T> keyed,
            VersionedSerializers serializers,
            TypeInformation<T> elementType) {
        this.algorithm = algorithm;
        this.keyed = keyed;
        this.untypedValues = new UntypedValueCodec(serializers, elementType);
    }

    /** The result is good until the next call. */
    DataOutputSerializer write(CachedKey<S> key) throws IOException {
        out.clear();
        out.writeLong(key.alarmTime(TimeDomain.EVENT));
        out.writeLong(key.alarmTime(TimeDomain.PROCESSING));
        out.writeLong(key.nextLogId);
        algorithm.write(key.state, out, this);
        return out;
    }

    /** Reads a key's state, or for null creates an empty one. */
    CachedKey<S> read(Object key, byte @Nullable [] bytes) throws IOException {
        if (bytes == null) {
            return bound(key, algorithm.newKey());
        }
        try {
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            CachedKey<S> cached = readStored(key, in);
            if (in.available() > 0) {
                throw new IOException(in.available() + " bytes of a key are left over");
            }
            return cached;
        } catch (IOException | RuntimeException e) {
            throw IncompatibleStateException.unreadable(e);
        }
    }

    private CachedKey<S> readStored(Object key, DataInput in) throws IOException {
        long eventAlarm = in.readLong();
        long clockAlarm = in.readLong();
        long nextLogId = in.readLong();
        CachedKey<S> cached = bound(key, algorithm.read(in, this));
        cached.setAlarm(TimeDomain.EVENT, eventAlarm);
        cached.setAlarm(TimeDomain.PROCESSING, clockAlarm);
        cached.nextLogId = nextLogId;
        cached.stored = true;
        return cached;
    }

    private CachedKey<S> bound(Object key, S state) {
        state.bind(key);
        return new CachedKey<>(state);
    }

    @Override
    @SuppressWarnings("unchecked") // It reads values of the classes that it wrote.
    public <V> Codec<V> codec(StoredType<V> type) {
        Codec<V> own = type.codec();
        return own != null ? own : (Codec<V>) untypedValues;
    }

    @Override
    public void writeLog(Log<T> log, DataOutput to) throws IOException {
        to.writeLong(((ListStateLog<T>) log).id());
    }

    @Override
    public Log<T> readLog(DataInput in) throws IOException {
        return new ListStateLog<>(keyed, in.readLong());
    }
}
