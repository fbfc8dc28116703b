package io.mullion.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;

/**
 * Writes, reads and copies the values of one type.
 *
 * @param <T> the type of the values
 */
public interface Codec<T> extends Serializable {
    /** Writes a value, which is never null. */
    void write(T value, DataOutput out) throws IOException;

    /** Reads exactly the bytes that {@link #write} wrote. */
    T read(DataInput in) throws IOException;

    /**
     * Returns an equal value that shares nothing mutable with the given one. This default goes through bytes; a codec
     * for an immutable type should return the argument.
     */
    default T copy(T value) {
        try {
            var bytes = new ByteArrayOutputStream();
            write(value, new DataOutputStream(bytes));
            return read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
