package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.EnumNameSerializer;
import com.esotericsoftware.kryo.serializers.RecordSerializer;
import io.mullion.codec.Codec;
import io.mullion.internal.codec.Codecs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses how a user's class is written, and refuses one of which Kryo would silently lose a part. */
final class KryoSerializers {
    private KryoSerializers() {}

    @SuppressWarnings("unchecked") // The class has been found to be an enum.
    static Serializer<?> of(Kryo kryo, Class<?> type) {
        if (type.isArray()) {
            return kryo.getDefaultSerializer(type);
        }
        if (type.isEnum()) {
            return new EnumNameSerializer((Class<? extends Enum<?>>) type);
        }
        return type.isRecord() ? new RecordSerializer<>(type) : new PlainFields<>(kryo, type);
    }

    /** Refuses a class unless its stored fields are all there is to a value. */
    static void requirePlain(Class<?> type) {
        if (type.isArray() || type.isEnum()) {
            return;
        }
        if (type.isSynthetic()) {
            throw UnstorableException.because(type, "it is a lambda", "Use an enum or a record in its place");
        }
        List<Field> fields = ClassSchema.fields(type);
        if (Codecs.isOfJdk(type) || fields.stream().anyMatch(field -> Codecs.isOfJdk(field.getDeclaringClass()))) {
            throw UnstorableException.because(
                    type,
                    "it is or extends a class of the JDK that is no known value or collection",
                    "Use one that is");
        }
        if (fields.stream().anyMatch(field -> field.isSynthetic())) {
            throw UnstorableException.because(
                    type, "it is an inner class, and holds the object around it", "Make it static");
        }
        if (fields.size() > ClassSchema.storedFields(type).size() && writesItself(type)) {
            throw UnstorableException.because(
                    type, "it keeps data in transient fields, for Java serialization", "Use a plain class");
        }
    }

    private static boolean writesItself(@Nullable Class<?> type) {
        return type != null
                && (Arrays.stream(type.getDeclaredMethods())
                                .map(Method::getName)
                                .anyMatch(Set.of("writeObject", "writeReplace", "writeExternal")::contains)
                        || writesItself(type.getSuperclass()));
    }

    static <V> Serializer<V> of(Codec<V> codec) {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, V value) {
                try {
                    codec.write(value, new DataOutputStream(out));
                } catch (IOException e) {
                    throw new KryoException(e);
                }
            }

            @Override
            public V read(Kryo kryo, Input in, Class<? extends V> type) {
                try {
                    return codec.read(new DataInputStream(in));
                } catch (IOException e) {
                    throw new KryoException(e);
                }
            }
        };
    }

    /** Writes a value as another, which can be stored. */
    static <V, S> Serializer<V> as(Class<S> stored, Function<V, S> to, Function<S, V> from) {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, V value) {
                kryo.writeObject(out, to.apply(value));
            }

            @Override
            public V read(Kryo kryo, Input in, Class<? extends V> type) {
                return from.apply(kryo.readObject(in, stored));
            }
        };
    }
}
