package io.mullion.conformance.rereading;

import io.mullion.codec.Codec;
import io.mullion.windows.TimeWindow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stores a value that has no codec of its own. The commonest ones in the scenarios are written directly, and the
 * rest by Java serialization, which here only ever reads what this process wrote.
 */
final class AnyCodec<V> implements Codec<V> {
    private static final int NUMBER = 0;
    private static final int NUMBERS = 1;
    private static final int TIME_WINDOW = 2;
    private static final int SERIALIZED = 3;
    private static final Map<String, ObjectStreamClass> DESCRIPTORS = new ConcurrentHashMap<>();

    @Override
    public void write(V value, DataOutput out) throws IOException {
        if (value instanceof Long number) {
            out.writeByte(NUMBER);
            out.writeLong(number);
        } else if (value instanceof long[] numbers) {
            out.writeByte(NUMBERS);
            out.writeInt(numbers.length);
            for (long number : numbers) {
                out.writeLong(number);
            }
        } else if (value instanceof TimeWindow window && window.getClass() == TimeWindow.class) {
            out.writeByte(TIME_WINDOW);
            out.writeLong(window.getStart());
            out.writeLong(window.getEnd());
        } else {
            var bytes = new ByteArrayOutputStream();
            try (var objects = new ShortOutput(bytes)) {
                objects.writeObject(value);
            }
            out.writeByte(SERIALIZED);
            out.writeInt(bytes.size());
            out.write(bytes.toByteArray());
        }
    }

    @Override
    @SuppressWarnings("unchecked") // It reads what write was given.
    public V read(DataInput in) throws IOException {
        return (V)
                switch (in.readByte()) {
                    case NUMBER -> Long.valueOf(in.readLong());
                    case NUMBERS -> readNumbers(in);
                    case TIME_WINDOW -> new TimeWindow(in.readLong(), in.readLong());
                    default -> deserialize(in);
                };
    }

    private static long[] readNumbers(DataInput in) throws IOException {
        long[] numbers = new long[in.readInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = in.readLong();
        }
        return numbers;
    }

    private static Object deserialize(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        try (var objects = new ShortInput(new ByteArrayInputStream(bytes))) {
            return objects.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    /** Writes a class as its name alone. Parsing whole class descriptors would take most of the time of a read. */
    private static final class ShortOutput extends ObjectOutputStream {
        ShortOutput(OutputStream out) throws IOException {
            super(out);
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
            DESCRIPTORS.putIfAbsent(descriptor.getName(), descriptor);
            writeUTF(descriptor.getName());
        }
    }

    private static final class ShortInput extends ObjectInputStream {
        ShortInput(InputStream in) throws IOException {
            super(in);
        }

        @Override
        protected ObjectStreamClass readClassDescriptor() throws IOException {
            return Objects.requireNonNull(DESCRIPTORS.get(readUTF()));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) {
            return descriptor.forClass();
        }
    }
}
