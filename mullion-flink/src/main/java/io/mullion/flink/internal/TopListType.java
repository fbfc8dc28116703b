package io.mullion.flink.internal;

import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** The type of {@code top}'s results: a list of the stream's elements, which a {@link TopListSerializer} writes. */
final class TopListType<T> extends TypeInformation<List<T>> {
    private static final long serialVersionUID = 1;

    final TypeInformation<T> elements;

    TopListType(TypeInformation<T> elements) {
        this.elements = elements;
    }

    @Override
    public TypeSerializer<List<T>> createSerializer(SerializerConfig config) {
        return new TopListSerializer<>(elements.createSerializer(config));
    }

    /** Flink 1.20 demands this method, and 2.x does not have it. */
    @SuppressWarnings({"deprecation", "MissingOverride"})
    public TypeSerializer<List<T>> createSerializer(ExecutionConfig config) {
        return createSerializer(config.getSerializerConfig());
    }

    @Override
    @SuppressWarnings("unchecked") // A class has no type arguments.
    public Class<List<T>> getTypeClass() {
        return (Class<List<T>>) (Class<?>) List.class;
    }

    @Override
    public Map<String, TypeInformation<?>> getGenericParameters() {
        return Map.of("E", elements);
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof TopListType;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TopListType<?> list && elements.equals(list.elements);
    }

    @Override
    public int hashCode() {
        return elements.hashCode();
    }

    @Override
    public String toString() {
        return "List<" + elements + ">";
    }
}
