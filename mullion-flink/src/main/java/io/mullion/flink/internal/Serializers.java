package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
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
final class Serializers {
    private final SerializerConfig config;
    private final ClassLoader loader;
    private final Map<Integer, byte[]> snapshots = new TreeMap<>();
    private final Map<Integer, TypeSerializer<?>> readers = new HashMap<>();
    private final Map<TypeInformation<?>, Versioned<?>> codecs = new HashMap<>();
    private final Map<Class<?>, Codec<?>> byClass = new HashMap<>();

    Serializers(SerializerConfig config, ClassLoader loader) {
        this.config = config;
        this.loader = loader;
    }

    @SuppressWarnings("unchecked") // It was created for an equal type.
    <V> Versioned<V> codec(TypeInformation<V> type) {
        return (Versioned<V>) codecs.computeIfAbsent(type, unused -> new Versioned<>(type.createSerializer(config)));
    }

    /** A value of no known class, such as a delta trigger's, is mostly an element, and then gets the elements' type. */
    @SuppressWarnings("unchecked") // It was created for this class.
    <V> Codec<V> codec(StoredType<V> type, TypeInformation<?> elements) {
        Codec<V> own = type.codec();
        return own != null
                ? own
                : (Codec<V>) byClass.computeIfAbsent(
                        type.type(), of -> of == Object.class ? any(elements) : codec(TypeInformation.of(of)));
    }

    private <T> Codec<Object> any(TypeInformation<T> elements) {
        return new Codec<>() {
            @Override
            public void write(Object value, DataOutput out) throws IOException {
                boolean isElement = value.getClass() == elements.getTypeClass();
                out.writeBoolean(isElement);
                if (isElement) {
                    codec(elements).write(elements.getTypeClass().cast(value), out);
                } else {
                    codec(TypeInformation.of(Object.class)).write(value, out);
                }
            }

            @Override
            public Object read(DataInput in) throws IOException {
                return in.readBoolean()
                        ? codec(elements).read(in)
                        : codec(TypeInformation.of(Object.class)).read(in);
            }
        };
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
        public V read(DataInput in) throws IOException {
            int writer = in.readInt();
            return (writer == id ? serializer : earlier(writer))
                    .deserialize(
                            in instanceof DataInputView view ? view : new DataInputViewStreamWrapper((InputStream) in));
        }

        @SuppressWarnings("unchecked") // It wrote values in this one's place.
        private TypeSerializer<V> earlier(int writer) throws IOException {
            TypeSerializer<?> reader = readers.get(writer);
            if (reader == null) {
                reader = snapshot(writer).restoreSerializer();
                readers.put(writer, reader);
            }
            return (TypeSerializer<V>) reader;
        }

        @Override
        public V copy(V value) {
            return serializer.copy(value);
        }
    }
}
