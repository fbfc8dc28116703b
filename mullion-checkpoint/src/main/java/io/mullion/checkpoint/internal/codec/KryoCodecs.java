package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.codec.TaggedCodec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The codecs of one job. A value is its length and then Kryo's bytes, which begin with its class. Not thread-safe. */
public final class KryoCodecs implements Codecs {
    private static final int BUFFER_BYTES = 4096;

    static {
        // From Java 24 on, Kryo's use of Unsafe prints a warning. It has no other switch, and reads this one once.
        if (Runtime.version().feature() >= 24) {
            System.getProperties().putIfAbsent("kryo.unsafe", "false");
        }
    }

    private final ClassCatalog catalog = new ClassCatalog();
    private final References references = new References();
    private final Kryo values = new ClosedKryo(catalog, references);
    private final Kryo identities = new IdentityKryo(catalog);
    private final Map<Class<?>, Codec<?>> byType = new HashMap<>();
    private final Output output = new Output(BUFFER_BYTES, -1);
    private final Input input = new Input();
    private final byte[] buffer = new byte[BUFFER_BYTES];

    /** Starts with the built-in classes alone. */
    public KryoCodecs() {
        BuiltIns.NUMBERED.forEach(catalog::allow);
        BuiltIns.ALLOWED.forEach(catalog::allow);
    }

    @Override
    public <V> void register(Class<V> type, @Nullable Codec<V> codec) {
        if (codec == null) {
            catalog.allow(type);
        } else {
            catalog.allow(type, codec);
        }
    }

    @Override
    public String declare(Object function, Class<?> kind, int argument) {
        Type type = Signatures.argument(function, kind, argument);
        catalog.allow(type);
        Type erased = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return erased instanceof Class<?> known && known != Object.class ? known.getTypeName() : UNKNOWN;
    }

    /** Notes that the definition has been seen. Only state descriptors declare classes from now on. */
    public void endDeclarations() {
        catalog.endDeclarations();
    }

    /** Returns the users' classes whose values have been stored, by this job or those that it continues. */
    public List<ClassSchema> stored() {
        return catalog.stored();
    }

    /** Takes over the stored classes of a checkpoint, and returns each way in which this job's differ. */
    public List<String> adopt(List<ClassSchema> shapes) {
        return catalog.adopt(shapes);
    }

    @Override
    @SuppressWarnings("unchecked") // It checks the class of what it reads.
    public <V> Codec<V> codec(StoredType<V> type) {
        Codec<V> own = type.codec();
        if (own instanceof TaggedCodec<?, ?> tagged) {
            return (Codec<V>) tagged.completedBy(this);
        }
        return own != null ? own : (Codec<V>) byType.computeIfAbsent(type.type(), AnyValue::new);
    }

    @Override
    public void identify(Object key, DataOutput out) throws IOException {
        encode(identities, key);
        out.write(output.getBuffer(), 0, output.position());
    }

    private void encode(Kryo kryo, Object value) throws IOException {
        output.reset();
        try {
            references.begin();
            kryo.writeClassAndObject(output, value);
            references.requireWhole(value, output.getBuffer(), output.position());
        } catch (RuntimeException e) {
            throw failure("A " + value.getClass().getTypeName() + " cannot be stored", e);
        }
    }

    private static IOException failure(String what, RuntimeException e) {
        String message = String.valueOf(e instanceof Unstorable ? e.getMessage() : what + ": " + e.getMessage());
        String[] parts = message.split("\nSerialization trace:\n", 2);
        String where = parts.length == 1
                ? ""
                : ". It is in the field " + parts[1].lines().findFirst().orElse("");
        return new IOException(
                parts[0]
                        + (e instanceof Unstorable ? "" : ". Give its class a codec with Pipeline.registerType")
                        + where,
                e);
    }

    private final class AnyValue implements Codec<Object> {
        private final Class<?> expected;

        AnyValue(Class<?> expected) {
            this.expected = MethodType.methodType(expected).wrap().returnType();
            catalog.allow(expected);
        }

        @Override
        public void write(Object value, DataOutput out) throws IOException {
            encode(values, value);
            int length = output.position();
            for (; length > 0x7F; length >>>= 7) {
                out.writeByte(length | 0x80);
            }
            out.writeByte(length);
            out.write(output.getBuffer(), 0, output.position());
        }

        @Override
        public Object read(DataInput in) throws IOException {
            int length = 0;
            for (int shift = 0, part = -1; part < 0; shift += 7) {
                part = in.readByte();
                length |= (part & 0x7F) << shift;
            }
            byte[] bytes = length <= buffer.length ? buffer : new byte[length];
            in.readFully(bytes, 0, length);
            input.setBuffer(bytes, 0, length);
            Object value;
            try {
                value = values.readClassAndObject(input);
            } catch (RuntimeException e) {
                throw failure("A stored value cannot be read", e);
            }
            if (!expected.isInstance(value)) {
                throw new IOException(
                        "The stored state is a " + value.getClass().getTypeName() + ", but its descriptor asks for a "
                                + expected.getTypeName() + ". Change that back, or give the state a new name");
            }
            return value;
        }
    }
}
