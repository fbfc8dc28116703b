package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Flink's serializers as codecs, for the values inside a key's bytes.
 *
 * <p>Flink cannot migrate what it sees only as bytes. So each value begins with the id of its serializer, and the
 * snapshots are stored too. A value from an earlier serializer is read by the one that its snapshots restore, as in a
 * migration, and is written again by the present one.
 *
 * <p>Invariant: an id stands for one layout of a type and of each POJO subclass in it, in all runs and subtasks. It is
 * the checksum of the unused serializer's snapshot, counted up past the ids under which a subclass had other fields.
 */
final class VersionedSerializers {
    private final SerializerConfig config;
    private final SerializerMigration migration;
    private final SubclassSnapshots subclasses;
    private final Map<Integer, byte[]> snapshots = new TreeMap<>();
    private final Map<Integer, TypeSerializer<?>> readers = new HashMap<>();
    private final Map<TypeInformation<?>, Versioned<?>> codecs = new HashMap<>();

    VersionedSerializers(SerializerConfig config, ClassLoader loader, SubclassSnapshots subclasses) {
        this.config = config;
        this.migration = new SerializerMigration(config, loader);
        this.subclasses = subclasses;
    }

    @SuppressWarnings("unchecked") // It was created for an equal type.
    <V> Versioned<V> codec(TypeInformation<V> type) {
        return (Versioned<V>) codecs.computeIfAbsent(type, unused -> new Versioned<>(type.createSerializer(config)));
    }

    /** Names types that may get a codec later, so that restored values can be checked against them now. */
    void expect(List<TypeInformation<?>> types) {
        migration.expect(types);
    }

    /** Reads a value that any of the codecs wrote, in this run or an earlier one. */
    Object read(DataInput in) throws IOException {
        return deserialize(reader(in.readInt()), in);
    }

    private static Object deserialize(TypeSerializer<?> reader, DataInput in) throws IOException {
        try {
            return reader.deserialize(
                    in instanceof DataInputView view ? view : new DataInputViewStreamWrapper((InputStream) in));
        } catch (IOException | RuntimeException e) {
            throw IncompatibleStateException.unreadable(e);
        }
    }

    /** Refuses a restore if values were written that the present classes cannot take. */
    void checkRestored() throws IOException {
        for (int writer : subclasses.writers()) {
            reader(writer);
        }
    }

    private TypeSerializer<?> reader(int writer) throws IOException {
        TypeSerializer<?> reader = readers.get(writer);
        if (reader == null) {
            try {
                List<PojoSerializer<?>> inUse = new ArrayList<>();
                codecs.values().forEach(codec -> inUse.addAll(codec.pojos));
                reader = migration.restore(snapshot(writer), subclasses.of(writer), inUse);
            } catch (IncompatibleStateException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                throw IncompatibleStateException.changedType(String.valueOf(e.getMessage()), e);
            }
            readers.put(writer, reader);
        }
        return reader;
    }

    /** Returns the snapshots, by their ids, of all serializers that may have written a stored value. */
    Map<Integer, byte[]> snapshots() {
        return snapshots;
    }

    private TypeSerializerSnapshot<?> snapshot(int id) throws IOException {
        return migration.parse(Objects.requireNonNull(snapshots.get(id), "A stored value has no serializer"));
    }

    /** Tells whether an earlier run stored an instance of a POJO's subclass. */
    boolean hasStoredSubclasses() {
        return subclasses.hasSubclasses();
    }

    /** Returns what {@link #snapshots} lacks. Call it after the last value of a checkpoint has been written. */
    byte[] writeSubclasses() throws IOException {
        for (Versioned<?> codec : codecs.values()) {
            if (codec.written) {
                addSubclasses(codec.pojos, subclasses.addWriter(codec.id));
            }
        }
        return subclasses.write();
    }

    private void addSubclasses(List<PojoSerializer<?>> pojos, Map<String, byte[]> found) {
        for (PojoSerializer<?> pojo : pojos) {
            PojoSerializers.subclasses(pojo).forEach((subclass, serializer) -> {
                found.computeIfAbsent(
                        subclass.getName(),
                        name -> SerializerMigration.snapshotOf(
                                TypeHints.ofClass(subclass).createSerializer(config)));
                addSubclasses(PojoSerializers.within(serializer), found);
            });
        }
    }

    final class Versioned<V> implements Codec<V> {
        final int id;
        private final TypeSerializer<V> serializer;
        private final List<PojoSerializer<?>> pojos;
        private final List<Map<Class<?>, TypeSerializer<?>>> subclassesMet = new ArrayList<>();
        private final @Nullable Class<?> onlyExtensible;
        private boolean written;

        Versioned(TypeSerializer<V> serializer) {
            this.serializer = serializer;
            this.pojos = PojoSerializers.within(serializer);
            Class<?> root = null;
            for (PojoSerializer<?> pojo : pojos) {
                Class<?> type = PojoSerializers.pojoClass(pojo);
                if (!Modifier.isFinal(type.getModifiers())) {
                    subclassesMet.add(PojoSerializers.subclasses(pojo));
                    root = pojo.equals(serializer) ? type : null;
                }
            }
            this.onlyExtensible = root;

            byte[] snapshot = SerializerMigration.snapshotOf(serializer);
            CRC32C checksum = new CRC32C();
            checksum.update(snapshot);
            int free = (int) checksum.getValue();
            while (migration.hasChanged(subclasses.of(free))) {
                free++;
            }
            this.id = free;
            snapshots.put(id, snapshot);
            readers.put(id, serializer);
        }

        /** Tells whether, by Flink's rules, the values of an earlier serializer can become this one's. */
        boolean canMigrate(int earlier) throws IOException {
            try {
                return earlier == id || SerializerMigration.canMigrate(serializer, snapshot(earlier));
            } catch (IOException e) {
                throw IncompatibleStateException.changedType(String.valueOf(e.getMessage()), e);
            }
        }

        /** Tells quickly whether a value may be, or hold, an instance of a POJO's subclass. */
        boolean mayHoldSubclass(V value) {
            return !subclassesMet.isEmpty() && value.getClass() != onlyExtensible;
        }

        /** Tells whether a value so far has been, or held, an instance of a POJO's unregistered subclass. */
        boolean hasMetSubclass() {
            for (Map<Class<?>, TypeSerializer<?>> met : subclassesMet) {
                if (!met.isEmpty()) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void write(V value, DataOutput out) throws IOException {
            written = true;
            out.writeInt(id);
            serializer.serialize(
                    value,
                    out instanceof DataOutputView view ? view : new DataOutputViewStreamWrapper((OutputStream) out));
        }

        @Override
        @SuppressWarnings("unchecked") // An earlier serializer wrote values in this one's place.
        public V read(DataInput in) throws IOException {
            int writer = in.readInt();
            return (V) deserialize(writer == id ? serializer : reader(writer), in);
        }

        @Override
        public V copy(V value) {
            return serializer.copy(value);
        }
    }
}
