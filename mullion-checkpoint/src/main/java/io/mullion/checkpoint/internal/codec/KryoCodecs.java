package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.codec.TaggedCodec;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of one job. A value is its length and then Kryo's bytes, which begin with its class. In any generation of
 * classes but the first, a zero and the generation's number come before. Not thread-safe.
 */
public final class KryoCodecs implements Codecs {
    private static final int BUFFER_BYTES = 4096;

    static {
        // From Java 24 on, Kryo's use of Unsafe prints a warning. It has no other switch, and reads this one once.
        if (Runtime.version().feature() >= 24) {
            System.getProperties().putIfAbsent("kryo.unsafe", "false");
        }
    }

    private final ClassCatalog catalog = new ClassCatalog();
    private final ClassHistory history = new ClassHistory(catalog);
    private final Map<Integer, MigratingKryo> migrating = new HashMap<>();
    private final Map<Integer, MigratingKryo> checking = new HashMap<>();
    private final References references = new References();
    private final Kryo values = new ClosedKryo(catalog, history, references);
    private final Kryo identities = new IdentityKryo(catalog, history, true);
    private final Kryo knownIdentities = new IdentityKryo(catalog, history, false);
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
        catalog.addLoaderOf(function);
        Type erased = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return erased instanceof Class<?> known && known != Object.class ? known.getTypeName() : UNKNOWN;
    }

    /** Notes that the definition has been seen. Only state descriptors declare classes from now on. */
    public void endDeclarations() {
        catalog.endDeclarations();
    }

    /** Returns the users' classes whose values have been stored, by this job or those that it continues. */
    public List<ClassGeneration> stored() {
        return history.generations();
    }

    /** Takes over the stored classes of a checkpoint. */
    public void adopt(List<ClassGeneration> generations) {
        history.adopt(generations);
    }

    @Override
    public void registerFormerName(Class<?> type, String formerName) {
        catalog.allowFormerName(type, formerName);
    }

    @Override
    public String withPresentNames(String text) {
        return catalog.formerNames().apply(text);
    }

    @Override
    public boolean hasChangedClasses() {
        return history.hasChanged();
    }

    @Override
    public BinaryIo.@Nullable Reader valueChecker() {
        return history.hasChanged() ? this::check : null;
    }

    @Override
    public int fingerprint(List<?> functions) {
        return CodeFingerprint.of(functions);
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

    @Override
    public boolean identifyIfKnown(Object key, DataOutput out) throws IOException {
        try {
            encode(knownIdentities, key);
        } catch (IOException e) {
            if (e.getCause() instanceof UnstorableException) {
                return false;
            }
            throw e;
        }
        out.write(output.getBuffer(), 0, output.position());
        return true;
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

    /** Reads the bytes of a value into the input, unless there are more than so many, and returns its generation. */
    private int load(DataInput in, int most) throws IOException {
        int length = readNumber(in);
        int generation = 0;
        if (length == 0) {
            generation = readNumber(in);
            length = readNumber(in);
        }
        if (length < 0 || length > most || generation < 0 || generation > history.generation()) {
            throw new IOException("A stored value cannot be read. If a codec wrote it, give that codec again");
        }
        byte[] bytes = length <= buffer.length ? buffer : new byte[length];
        in.readFully(bytes, 0, length);
        input.setBuffer(bytes, 0, length);
        return generation;
    }

    private void check(DataInput in) throws IOException {
        int generation = load(in, in instanceof InputStream stream ? stream.available() : Integer.MAX_VALUE);
        try {
            checking.computeIfAbsent(generation, unused -> history.readerOf(generation, true))
                    .readValue(input);
        } catch (MigratingKryo.ClassMismatch e) {
            throw new UnreadableValueException(firstLineOf(e), e);
        } catch (RuntimeException e) {
            throw new IOException("These bytes are no value of Kryo's", e);
        }
    }

    private static String firstLineOf(RuntimeException e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    private Object decode() throws IOException {
        try {
            return values.readClassAndObject(input);
        } catch (RuntimeException e) {
            throw failure("A stored value cannot be read", e);
        }
    }

    private Object migrate(int generation) throws UnreadableValueException {
        try {
            return migrating
                    .computeIfAbsent(generation, unused -> history.readerOf(generation, false))
                    .readValue(input);
        } catch (RuntimeException e) {
            String reason = firstLineOf(e);
            throw new UnreadableValueException(
                    e instanceof UnstorableException
                            ? reason
                            : "a stored value does not fit its present class: " + reason,
                    e);
        }
    }

    private static void writeNumber(int number, DataOutput out) throws IOException {
        int left = number;
        for (; left > 0x7F; left >>>= 7) {
            out.writeByte(left | 0x80);
        }
        out.writeByte(left);
    }

    private static int readNumber(DataInput in) throws IOException {
        int number = 0;
        for (int shift = 0, part = -1; part < 0; shift += 7) {
            part = in.readByte();
            number |= (part & 0x7F) << shift;
        }
        return number;
    }

    private static IOException failure(String what, RuntimeException e) {
        String message =
                String.valueOf(e instanceof UnstorableException ? e.getMessage() : what + ": " + e.getMessage());
        String[] parts = message.split("\nSerialization trace:\n", 2);
        String where = parts.length == 1
                ? ""
                : ". It is in the field " + parts[1].lines().findFirst().orElse("");
        return new IOException(
                parts[0]
                        + (e instanceof UnstorableException
                                ? ""
                                : ". Give its class a codec with Pipeline.registerType")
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
            if (history.generation() > 0) {
                out.writeByte(0);
                writeNumber(history.generation(), out);
            }
            writeNumber(output.position(), out);
            out.write(output.getBuffer(), 0, output.position());
        }

        @Override
        public Object read(DataInput in) throws IOException {
            int generation = load(in, Integer.MAX_VALUE);
            Object value = generation == history.generation() ? decode() : migrate(generation);
            if (!expected.isInstance(value)) {
                throw new IOException(
                        "The stored state is a " + value.getClass().getTypeName() + ", but its descriptor asks for a "
                                + expected.getTypeName() + ". Change that back, or give the state a new name");
            }
            return value;
        }
    }
}
