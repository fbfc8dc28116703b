package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Stores values whose types Flink was never told: named state, users' windows, and the accumulators of built-in
 * aggregates. Tuples and the JDK's plain collections are taken apart. Any other value gets the serializer of a known type
 * that it fits, or else Flink's for its class. Kryo alone would do for most, but a job may forbid it, and in Flink 1.20 it
 * writes records and immutable collections that it cannot read.
 */
final class UntypedValueCodec implements Codec<Object> {
    private static final byte NULL = 0;
    private static final byte SINGLE = 1;
    private static final byte ARRAY = 2;
    private static final byte TUPLE = 3;
    private static final byte LIST = 4;
    private static final byte SET = 5;
    private static final byte MAP = 6;

    /** The collections for which an ArrayList, a LinkedHashSet or a LinkedHashMap can stand in, if they are not sorted. */
    private static final Pattern PLAIN = Pattern.compile("java\\.util\\.(ArrayList|(Linked)?Hash(Set|Map)"
            + "|(ArrayList|Arrays|ImmutableCollections)\\$.*|Collections\\$(Empty|Singleton|Unmodifiable).*)");

    private final VersionedSerializers serializers;
    private final KnownTypes known;
    private final Map<Class<?>, Byte> forms = new HashMap<>();
    private final Map<Class<?>, TypeInformation<?>> typesOfClasses = new HashMap<>();
    private final IdentityHashMap<TypeInformation<?>, Codec<Object>> tried = new IdentityHashMap<>();

    UntypedValueCodec(VersionedSerializers serializers, TypeInformation<?> elements) {
        this(serializers, List.of(elements));
    }

    UntypedValueCodec(VersionedSerializers serializers, List<TypeInformation<?>> known) {
        this.serializers = serializers;
        this.known = new KnownTypes(known);
    }

    private static byte formOf(Class<?> type) {
        if (type == Object[].class) {
            return ARRAY;
        }
        if (Tuple.class.isAssignableFrom(type) && type.getPackageName().equals(Tuple.class.getPackageName())) {
            return TUPLE;
        }
        if (!PLAIN.matcher(type.getName()).matches()
                || SortedSet.class.isAssignableFrom(type)
                || SortedMap.class.isAssignableFrom(type)) {
            return SINGLE;
        }
        if (List.class.isAssignableFrom(type)) {
            return LIST;
        }
        return Set.class.isAssignableFrom(type) ? SET : Map.class.isAssignableFrom(type) ? MAP : SINGLE;
    }

    @Override
    public void write(@Nullable Object value, DataOutput out) throws IOException {
        if (value == null) {
            out.writeByte(NULL);
            return;
        }
        byte form = forms.computeIfAbsent(value.getClass(), UntypedValueCodec::formOf);
        if (form == SINGLE) {
            writeAs(typeOf(value), value, out);
            return;
        }
        out.writeByte(form);
        if (value instanceof Object[] parts) {
            out.writeInt(parts.length);
            for (Object part : parts) {
                write(part, out);
            }
        } else if (value instanceof Tuple tuple) {
            out.writeInt(tuple.getArity());
            for (int i = 0; i < tuple.getArity(); i++) {
                write(tuple.getField(i), out);
            }
        } else if (value instanceof Map<?, ?> map) {
            out.writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out);
                write(entry.getValue(), out);
            }
        } else {
            out.writeInt(((Collection<?>) value).size());
            for (Object part : (Collection<?>) value) {
                write(part, out);
            }
        }
    }

    /** Begins an {@code Object[]}, whose parts the caller then writes. */
    void beginArray(int length, DataOutput out) throws IOException {
        out.writeByte(ARRAY);
        out.writeInt(length);
    }

    /** Writes a value whose type the caller knows. */
    void writeAs(TypeInformation<?> type, Object value, DataOutput out) throws IOException {
        Codec<Object> codec = tried.get(type);
        if (codec == null) {
            codec = tryOut(type, value);
            tried.put(type, codec);
        }
        out.writeByte(SINGLE);
        codec.write(value, out);
    }

    private TypeInformation<?> typeOf(Object value) {
        TypeInformation<?> fitting = known.of(value);
        return fitting != null
                ? fitting
                : typesOfClasses.computeIfAbsent(
                        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass(),
                        TypeHints::ofClass);
    }

    /** Reads the first value of a type back, so that a checkpoint fails rather than its restore. */
    @SuppressWarnings("unchecked") // The value is of that type.
    private Codec<Object> tryOut(TypeInformation<?> type, Object value) throws IOException {
        try {
            var codec = (Codec<Object>) serializers.codec(type);
            DataOutputSerializer out = new DataOutputSerializer(64);
            codec.write(value, out);
            codec.read(new DataInputDeserializer(out.getSharedBuffer(), 0, out.length()));
            return codec;
        } catch (IOException | RuntimeException e) {
            Throwable symptom = e instanceof IncompatibleStateException ? e.getSuppressed()[0] : e;
            IOException refusal = new IOException("Flink cannot store and read back a "
                    + value.getClass().getName() + " as " + type + " (" + symptom + "). Make it a public record or"
                    + " POJO whose fields need no Kryo. If it is generic or a Row, give first or last an Accessor that"
                    + " implements ResultTypeQueryable, or give named state a Codec.");
            refusal.addSuppressed(symptom);
            throw refusal;
        }
    }

    @Override
    public Object read(DataInput in) throws IOException {
        return Objects.requireNonNull(readPart(in));
    }

    private @Nullable Object readPart(DataInput in) throws IOException {
        byte form = in.readByte();
        return switch (form) {
            case NULL -> null;
            case SINGLE -> serializers.read(in);
            case ARRAY -> readParts(new ArrayList<>(), in).toArray();
            case LIST -> readParts(new ArrayList<>(), in);
            case SET -> readParts(new LinkedHashSet<>(), in);
            case TUPLE -> {
                Tuple tuple = Tuple.newInstance(in.readInt());
                for (int i = 0; i < tuple.getArity(); i++) {
                    tuple.setField(readPart(in), i);
                }
                yield tuple;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    map.put(readPart(in), readPart(in));
                }
                yield map;
            }
            default -> throw IncompatibleStateException.unreadable(new IOException("No value begins with " + form));
        };
    }

    private Collection<@Nullable Object> readParts(Collection<@Nullable Object> parts, DataInput in)
            throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            parts.add(readPart(in));
        }
        return parts;
    }
}
