package io.mullion.internal.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Copies an object whose fields are closed by Java serialization. It reads only the bytes that it has just written. */
final class SerialCopy {
    private SerialCopy() {}

    static Object of(Object value) {
        if (!(value instanceof Serializable)) {
            throw new UncopyableException(
                    value.getClass(), "its fields are closed to io.mullion.core and it is not Serializable", null);
        }
        // The classes may come from any loader.
        Map<String, Class<?>> classes = new HashMap<>();
        var bytes = new ByteArrayOutputStream();
        try {
            try (var out = new ObjectOutputStream(bytes) {
                @Override
                protected void annotateClass(Class<?> type) {
                    classes.put(type.getName(), type);
                }
            }) {
                out.writeObject(value);
            }
            try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass written) {
                    return Objects.requireNonNull(classes.get(written.getName()));
                }
            }) {
                return in.readObject();
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new UncopyableException(value.getClass(), "serializing it gives " + e, e);
        }
    }
}
