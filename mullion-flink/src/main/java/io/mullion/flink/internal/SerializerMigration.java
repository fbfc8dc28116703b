package io.mullion.flink.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** Restores earlier serializers from their snapshots, and refuses those whose values the present classes cannot take. */
final class SerializerMigration {
    private final SerializerConfig config;
    private final ClassLoader loader;
    private final List<TypeInformation<?>> expected = new ArrayList<>();

    SerializerMigration(SerializerConfig config, ClassLoader loader) {
        this.config = config;
        this.loader = loader;
    }

    void expect(List<TypeInformation<?>> types) {
        expected.addAll(types);
    }

    /** Returns an earlier serializer, with the subclasses that it met, if the present POJOs can take its values. */
    TypeSerializer<?> restore(
            TypeSerializerSnapshot<?> snapshot, Map<String, byte[]> subclasses, List<PojoSerializer<?>> inUse)
            throws IOException {
        TypeSerializer<?> reader = snapshot.restoreSerializer();
        List<PojoSerializer<?>> pojos = PojoSerializers.within(reader);
        Map<Class<?>, TypeSerializer<?>> met = new HashMap<>();
        for (Map.Entry<String, byte[]> stored : subclasses.entrySet()) {
            Class<?> subclass = load(stored.getKey());
            if (subclass == null) {
                throw IncompatibleStateException.changedType("the class " + stored.getKey() + " is gone");
            }
            TypeSerializer<?> serializer = parse(stored.getValue()).restoreSerializer();
            met.put(subclass, serializer);
            pojos.addAll(PojoSerializers.within(serializer));
        }
        for (PojoSerializer<?> pojo : pojos) {
            requireMigration(pojo, inUse);
        }
        // Only now, since a subclass may hold its own kind, and a snapshot of such a serializer would never end.
        pojos.forEach(pojo -> PojoSerializers.subclasses(pojo).putAll(met));
        return reader;
    }

    private void requireMigration(PojoSerializer<?> earlier, List<PojoSerializer<?>> inUse)
            throws IncompatibleStateException {
        Class<?> type = PojoSerializers.pojoClass(earlier);
        List<TypeSerializer<?>> present = new ArrayList<>(inUse);
        Stream.concat(expected.stream(), Stream.of(TypeHints.ofClass(type)))
                .map(this::serializerOf)
                .filter(Objects::nonNull)
                .forEach(serializer -> present.addAll(PojoSerializers.within(serializer)));
        if (present.stream().noneMatch(serializer -> canMigrate(serializer, earlier.snapshotConfiguration()))) {
            throw IncompatibleStateException.changedType(
                    "a field of " + type.getName() + " has another type, or Flink no longer takes it for a POJO");
        }
        if (type.isRecord() && hasOnlyLostAnInnerComponent(type, PojoSerializers.fields(earlier))) {
            throw IncompatibleStateException.changedType(
                    "the record " + type.getName() + " has lost a component other than"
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
    static <V> boolean canMigrate(TypeSerializer<V> present, TypeSerializerSnapshot<?> earlier) {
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

    /** Tells whether a stored subclass is gone, or would now have another snapshot. */
    boolean hasChanged(Map<String, byte[]> subclasses) {
        return subclasses.entrySet().stream()
                .anyMatch(stored -> !Arrays.equals(stored.getValue(), presentSnapshot(stored.getKey())));
    }

    private byte @Nullable [] presentSnapshot(String subclass) {
        Class<?> type = load(subclass);
        TypeSerializer<?> serializer = type == null ? null : serializerOf(TypeHints.ofClass(type));
        return serializer == null ? null : snapshotOf(serializer);
    }

    static byte[] snapshotOf(TypeSerializer<?> serializer) {
        DataOutputSerializer out = new DataOutputSerializer(64);
        try {
            TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.getCopyOfBuffer();
    }

    TypeSerializerSnapshot<?> parse(byte[] snapshot) throws IOException {
        return TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(snapshot), loader);
    }
}
