package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Stores values whose types Flink was never told: named state, users' windows, and the accumulators of built-in
 * aggregates. Each gets Flink's serializer for its own class. Kryo alone would do for most, but in Flink 1.20 it writes
 * records that it cannot read.
 */
final class AnyValue implements Codec<Object> {
    private static final byte NULL = 0;
    private static final byte SINGLE = 1;
    private static final byte ARRAY = 2;
    private static final byte TUPLE = 3;

    private final VersionedSerializers serializers;
    private final Map<Class<?>, Codec<?>> codecs = new HashMap<>();

    AnyValue(VersionedSerializers serializers, TypeInformation<?> elements) {
        this.serializers = serializers;
        // The stream may know its class better than Flink could guess, unless that class has many shapes.
        Class<?> type = elements.getTypeClass();
        if (type.getTypeParameters().length == 0 && type != Row.class) {
            codecs.put(type, serializers.codec(elements));
        }
    }

    @Override
    public void write(@Nullable Object value, DataOutput out) throws IOException {
        if (value == null) {
            out.writeByte(NULL);
        } else if (value.getClass() == Object[].class) {
            Object[] parts = (Object[]) value;
            out.writeByte(ARRAY);
            out.writeInt(parts.length);
            for (Object part : parts) {
                write(part, out);
            }
        } else if (value instanceof Tuple tuple && tuple.getClass() == Tuple.getTupleClass(tuple.getArity())) {
            out.writeByte(TUPLE);
            out.writeInt(tuple.getArity());
            for (int i = 0; i < tuple.getArity(); i++) {
                write(tuple.getField(i), out);
            }
        } else {
            out.writeByte(SINGLE);
            codecOf(value).write(value, out);
        }
    }

    @SuppressWarnings("unchecked") // It was created for this value's class.
    private Codec<Object> codecOf(Object value) {
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        return (Codec<Object>) codecs.computeIfAbsent(type, of -> serializers.codec(TypeHints.ofClass(of)));
    }

    @Override
    public Object read(DataInput in) throws IOException {
        return Objects.requireNonNull(readPart(in));
    }

    private @Nullable Object readPart(DataInput in) throws IOException {
        byte form = in.readByte();
        if (form == ARRAY) {
            @Nullable Object[] parts = new Object[in.readInt()];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = readPart(in);
            }
            return parts;
        }
        if (form == TUPLE) {
            Tuple tuple = Tuple.newInstance(in.readInt());
            for (int i = 0; i < tuple.getArity(); i++) {
                tuple.setField(readPart(in), i);
            }
            return tuple;
        }
        return form == NULL ? null : serializers.read(in);
    }
}
