package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;

/**
 * Flink's serializers as codecs, for the values inside a key's bytes.
 *
 * <p>Flink cannot migrate what it sees only as bytes. So each value begins with the checksum of its serializer's
 * snapshot, and the snapshots are stored too. A value from an earlier serializer is read by the one that its snapshot
 * restores, as in a migration, and is written again by the present one.
 */
final class VersionedSerializers {
    private final SerializerConfig config;
    private final ClassLoader loader;
    private final Map<Integer, byte[]> snapshots = new TreeMap<>();
    private final Map<Integer, TypeSerializer<?>> readers = new HashMap<>();
    private final Map<TypeInformation<?>, Versioned<?>> codecs = new HashMap<>();

    VersionedSerializers(SerializerConfig config, ClassLoader loader) {
        this.config = config;
        this.loader = loader;
    }

    @SuppressWarnings("unchecked") // It was created for an equal type.
    <V> Versioned<V> codec(TypeInformation<V> type) {
        return (Versioned<V>) codecs.computeIfAbsent(type, unused -> new Versioned<>(type.createSerializer(config)));
    }

    /** Reads a value that any of the codecs wrote, in this run or an earlier one. */
    Object read(DataInput in) throws IOException {
        return reader(in.readInt()).deserialize(view(in));
    }

    private TypeSerializer<?> reader(int writer) throws IOException {
        TypeSerializer<?> reader = readers.get(writer);
        if (reader == null) {
            reader = snapshot(writer).restoreSerializer();
            readers.put(writer, reader);
        }
        return reader;
    }

    private static DataInputView view(DataInput in) {
        return in instanceof DataInputView view ? view : new DataInputViewStreamWrapper((InputStream) in);
    }

    /** Returns the snapshots, by their checksums, of all serializers that may have written a stored value. */
    Map<Integer, byte[]> snapshots() {
        return snapshots;
    }

    private <V> TypeSerializerSnapshot<V> snapshot(int id) throws IOException {
        byte[] bytes = Objects.requireNonNull(snapshots.get(id), "A stored value has no serializer");
        return TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(bytes), loader);
    }

    final class Versioned<V> implements Codec<V> {
        final int id;
        private final TypeSerializer<V> serializer;

        Versioned(TypeSerializer<V> serializer) {
            this.serializer = serializer;
            DataOutputSerializer out = new DataOutputSerializer(64);
            try {
                TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            CRC32C checksum = new CRC32C();
            checksum.update(out.getSharedBuffer(), 0, out.length());
            id = (int) checksum.getValue();
            snapshots.put(id, out.getCopyOfBuffer());
            readers.put(id, serializer);
        }

        /** Tells whether, by Flink's rules, the values of an earlier serializer can become this one's. */
        boolean follows(int earlier) throws IOException {
            return earlier == id
                    || !serializer
                            .snapshotConfiguration()
                            .resolveSchemaCompatibility(snapshot(earlier))
                            .isIncompatible();
        }

        @Override
        public void write(V value, DataOutput out) throws IOException {
            out.writeInt(id);
            serializer.serialize(
                    value,
                    out instanceof DataOutputView view ? view : new DataOutputViewStreamWrapper((OutputStream) out));
        }

        @Override
        @SuppressWarnings("unchecked") // An earlier serializer wrote values in this one's place.
        public V read(DataInput in) throws IOException {
            int writer = in.readInt();
            return (V) (writer == id ? serializer : reader(writer)).deserialize(view(in));
        }

        @Override
        public V copy(V value) {
            return serializer.copy(value);
        }
    }
}
