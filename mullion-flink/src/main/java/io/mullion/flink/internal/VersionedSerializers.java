package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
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
    private final ClassLoader loader;
    private final SubclassSnapshots subclasses;
    private final Map<Integer, byte[]> snapshots = new TreeMap<>();
    private final Map<Integer, TypeSerializer<?>> readers = new HashMap<>();
    private final Map<TypeInformation<?>, Versioned<?>> codecs = new HashMap<>();
    private final List<TypeInformation<?>> expected = new ArrayList<>();

    VersionedSerializers(SerializerConfig config, ClassLoader loader, SubclassSnapshots subclasses) {
        this.config = config;
        this.loader = loader;
        this.subclasses = subclasses;
    }

    @SuppressWarnings("unchecked") // It was created for an equal type.
    <V> Versioned<V> codec(TypeInformation<V> type) {
        return (Versioned<V>) codecs.computeIfAbsent(type, unused -> new Versioned<>(type.createSerializer(config)));
    }

    /** Names types that may get a codec later, so that restored values can be held against them now. */
    void expect(List<TypeInformation<?>> types) {
        expected.addAll(types);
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
            throw UnfitStateException.unreadable(e);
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
                reader = restore(writer);
            } catch (UnfitStateException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                throw UnfitStateException.changedType(String.valueOf(e.getMessage()), e);
            }
            readers.put(writer, reader);
        }
        return reader;
    }

    private TypeSerializer<?> restore(int writer) throws IOException {
        TypeSerializer<?> reader = snapshot(writer).restoreSerializer();
        List<PojoSerializer<?>> pojos = PojoSerializers.within(reader);
        Map<Class<?>, TypeSerializer<?>> met = new HashMap<>();
        for (Map.Entry<String, byte[]> stored : subclasses.of(writer).entrySet()) {
            Class<?> subclass = load(stored.getKey());
            if (subclass == null) {
                throw UnfitStateException.changedType("the class " + stored.getKey() + " is gone");
            }
            TypeSerializer<?> serializer = parse(stored.getValue()).restoreSerializer();
            met.put(subclass, serializer);
            pojos.addAll(PojoSerializers.within(serializer));
        }
        for (PojoSerializer<?> pojo : pojos) {
            requireMigration(pojo);
        }
        // Only now, since a subclass may hold its own kind, and a snapshot of such a serializer would never end.
        pojos.forEach(pojo -> PojoSerializers.subclasses(pojo).putAll(met));
        return reader;
    }

    private void requireMigration(PojoSerializer<?> earlier) throws UnfitStateException {
        Class<?> type = PojoSerializers.pojoClass(earlier);
        List<TypeSerializer<?>> present = new ArrayList<>();
        codecs.values().forEach(codec -> present.addAll(codec.pojos));
        Stream.concat(expected.stream(), Stream.of(TypeHints.ofClass(type)))
                .map(this::serializerOf)
                .filter(Objects::nonNull)
                .forEach(serializer -> present.addAll(PojoSerializers.within(serializer)));
        if (present.stream().noneMatch(serializer -> follows(serializer, earlier.snapshotConfiguration()))) {
            throw UnfitStateException.changedType(
                    "a field of " + type.getName() + " has another type, or Flink no longer takes it for a POJO");
        }
        if (type.isRecord() && hasOnlyLostAnInnerComponent(type, PojoSerializers.fields(earlier))) {
            throw UnfitStateException.changedType("the record " + type.getName() + " has lost a component other than"
                    + " its last, which Flink can follow only if the record also gains one");
        }
    }

    /** Flink calls such a record compatible, and then passes the components that remain at their old positions. */
    private static boolean hasOnlyLostAnInnerComponent(Class<?> record, @Nullable Field[] stored) {
        List<String> kept = Arrays.stream(stored)
                .filter(Objects::nonNull)
                .map(Field::getName)
                .toList();
        return Arrays.asList(stored).subList(0, kept.size()).contains(null)
                && kept.equals(Arrays.stream(record.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
    }

    @SuppressWarnings("unchecked") // Flink tells a snapshot of another type from its own.
    private static <V> boolean follows(TypeSerializer<V> present, TypeSerializerSnapshot<?> earlier) {
        return !present.snapshotConfiguration()
                .resolveSchemaCompatibility((TypeSerializerSnapshot<V>) earlier)
                .isIncompatible();
    }

    private @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException gone) {
            return null;
        }
    }

    /** Returns a new serializer for a type, or null if that needs Kryo and the job forbids it. */
    private @Nullable TypeSerializer<?> serializerOf(TypeInformation<?> type) {
        try {
            return type.createSerializer(config);
        } catch (UnsupportedOperationException forbidden) {
            return null;
        }
    }

    private byte @Nullable [] presentSnapshot(String subclass) {
        Class<?> type = load(subclass);
        TypeSerializer<?> serializer = type == null ? null : serializerOf(TypeHints.ofClass(type));
        return serializer == null ? null : snapshotOf(serializer);
    }

    private static byte[] snapshotOf(TypeSerializer<?> serializer) {
        DataOutputSerializer out = new DataOutputSerializer(64);
        try {
            TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.getCopyOfBuffer();
    }

    /** Returns the snapshots, by their ids, of all serializers that may have written a stored value. */
    Map<Integer, byte[]> snapshots() {
        return snapshots;
    }

    private TypeSerializerSnapshot<?> snapshot(int id) throws IOException {
        return parse(Objects.requireNonNull(snapshots.get(id), "A stored value has no serializer"));
    }

    private TypeSerializerSnapshot<?> parse(byte[] snapshot) throws IOException {
        return TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(snapshot), loader);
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
                        name -> snapshotOf(TypeHints.ofClass(subclass).createSerializer(config)));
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

            byte[] snapshot = snapshotOf(serializer);
            CRC32C checksum = new CRC32C();
            checksum.update(snapshot);
            int free = (int) checksum.getValue();
            while (hasChangedSubclass(free)) {
                free++;
            }
            this.id = free;
            snapshots.put(id, snapshot);
            readers.put(id, serializer);
        }

        private boolean hasChangedSubclass(int writer) {
            return subclasses.of(writer).entrySet().stream()
                    .anyMatch(stored -> !Arrays.equals(stored.getValue(), presentSnapshot(stored.getKey())));
        }

        /** Tells whether, by Flink's rules, the values of an earlier serializer can become this one's. */
        boolean follows(int earlier) throws IOException {
            try {
                return earlier == id || VersionedSerializers.follows(serializer, snapshot(earlier));
            } catch (IOException e) {
                throw UnfitStateException.changedType(String.valueOf(e.getMessage()), e);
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
