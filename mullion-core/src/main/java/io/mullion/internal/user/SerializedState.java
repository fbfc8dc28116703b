package io.mullion.internal.user;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.BinaryIo;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.StateDescriptor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of named state as bytes. It stays so until it is used, because its codec comes from a descriptor, which a
 * restored job has not seen yet.
 */
final class SerializedState {
    private final StateKind kind;
    private final byte[] bytes;
    private final Storage<?> storage;

    private SerializedState(StateKind kind, byte[] bytes, Storage<?> storage) {
        this.kind = kind;
        this.bytes = bytes;
        this.storage = storage;
    }

    static SerializedState of(Object value, StateDescriptor<?, ?> descriptor, Storage<?> storage) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        Codec<Object> values = codec(descriptor.getStoredType(), storage);
        if (descriptor instanceof MapStateDescriptor<?, ?> map) {
            Codec<Object> keys = codec(map.getKeyType(), storage);
            out.writeInt(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                keys.write(entry.getKey(), out);
                out.writeBoolean(entry.getValue() != null);
                if (entry.getValue() != null) {
                    values.write(entry.getValue(), out);
                }
            }
        } else if (descriptor instanceof ListStateDescriptor) {
            out.writeInt(((List<?>) value).size());
            for (Object element : (List<?>) value) {
                values.write(element, out);
            }
        } else {
            values.write(value, out);
        }
        return new SerializedState(StateKind.of(descriptor), bytes.toByteArray(), storage);
    }

    Object deserialize(StateDescriptor<?, ?> descriptor) throws IOException {
        kind.require(descriptor);
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        Codec<Object> values = codec(descriptor.getStoredType(), storage);
        if (descriptor instanceof MapStateDescriptor<?, ?> mapDescriptor) {
            Codec<Object> keys = codec(mapDescriptor.getKeyType(), storage);
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            int size = in.readInt();
            for (int i = 0; i < size; i++) {
                map.put(keys.read(in), in.readBoolean() ? values.read(in) : null);
            }
            if (map.size() < size) {
                throw new UnreadableValueException(
                        "keys of the state \"" + descriptor.getName() + "\" are now equal, so some would be lost",
                        null);
            }
            return map;
        }
        if (descriptor instanceof ListStateDescriptor) {
            List<Object> list = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                list.add(values.read(in));
            }
            return list;
        }
        return values.read(in);
    }

    @SuppressWarnings("unchecked") // The handle of a descriptor stores only values of that descriptor's types.
    private static Codec<Object> codec(StoredType<?> type, Storage<?> storage) {
        return (Codec<Object>) storage.codec(type);
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(kind.name());
        BinaryIo.writeBytes(bytes, out);
    }

    static SerializedState read(DataInput in, Storage<?> storage) throws IOException {
        StateKind kind = StateKind.valueOf(in.readUTF());
        var state = new SerializedState(kind, BinaryIo.readBytes(in), storage);
        BinaryIo.Reader checker = storage.valueChecker();
        if (checker != null) {
            state.check(checker);
        }
        return state;
    }

    /** Finds a value that no longer fits its class now, and not in the middle of the job. */
    private void check(BinaryIo.Reader checker) throws UnreadableValueException {
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        try {
            for (int left = kind == StateKind.LIST || kind == StateKind.MAP ? in.readInt() : 1; left > 0; left--) {
                checker.read(in);
                if (kind == StateKind.MAP && in.readBoolean()) {
                    checker.read(in);
                }
            }
        } catch (UnreadableValueException e) {
            throw e;
        } catch (IOException ownCodec) {
            // Only the descriptor's own codec can read these bytes.
        }
    }
}
