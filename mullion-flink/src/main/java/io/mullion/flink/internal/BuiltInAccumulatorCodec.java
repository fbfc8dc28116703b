package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import io.mullion.functions.Accessor;
import io.mullion.internal.aggregate.Top;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.MissingTypeInfo;
import org.jspecify.annotations.Nullable;

/** Stores the accumulator of a built-in aggregate as {@link UntypedValueCodec} does, with what the aggregate tells of its parts. */
final class BuiltInAccumulatorCodec implements Codec<Object> {
    private final UntypedValueCodec values;
    private final List<BuiltInAccumulatorCodec> members = new ArrayList<>();

    /** For {@code top}, whose accumulator is a count and then elements. */
    private final @Nullable TypeInformation<?> candidateType;

    /** For {@code first} and {@code last}, whose accumulator is a timestamp and a value. */
    private final @Nullable Class<?> valueClass;

    static BuiltInAccumulatorCodec of(Object aggregate, TypeInformation<?> elements, VersionedSerializers serializers) {
        List<TypeInformation<?>> known = new ArrayList<>(BuiltInTypes.declared(aggregate, elements));
        known.add(elements);
        serializers.expect(known);
        return new BuiltInAccumulatorCodec(aggregate, elements, new UntypedValueCodec(serializers, known));
    }

    private BuiltInAccumulatorCodec(Object aggregate, TypeInformation<?> elements, UntypedValueCodec values) {
        this.values = values;
        for (Object member : BuiltInTypes.membersOf(aggregate)) {
            members.add(new BuiltInAccumulatorCodec(member, elements, values));
        }
        this.candidateType = aggregate instanceof Top && !(elements instanceof GenericTypeInfo) ? elements : null;
        Accessor<?, ?> accessor = BuiltInTypes.accessorOf(aggregate);
        TypeInformation<?> valueType = accessor == null ? null : TypeHints.value(accessor, elements);
        this.valueClass = valueType == null || valueType instanceof MissingTypeInfo ? null : valueType.getTypeClass();
    }

    @Override
    public void write(@Nullable Object accumulator, DataOutput out) throws IOException {
        if (!(accumulator instanceof Object[] parts) || (members.isEmpty() && candidateType == null)) {
            values.write(accumulator, out);
            return;
        }
        values.beginArray(parts.length, out);
        for (int i = 0; i < parts.length; i++) {
            if (candidateType == null) {
                members.get(i).write(parts[i], out);
            } else if (i > 0 && parts[i] != null) {
                values.writeAs(candidateType, parts[i], out);
            } else {
                values.write(parts[i], out);
            }
        }
    }

    @Override
    public Object read(DataInput in) throws IOException {
        Object accumulator = values.read(in);
        check(accumulator);
        return accumulator;
    }

    private void check(@Nullable Object accumulator) throws IOException {
        if (accumulator instanceof Object[] parts) {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).check(parts[i]);
            }
            if (valueClass != null && parts[1] != null && !valueClass.isInstance(parts[1])) {
                throw IncompatibleStateException.changedType("first or last kept a "
                        + parts[1].getClass().getName() + ", and now gives a " + valueClass.getName());
            }
        }
    }
}
