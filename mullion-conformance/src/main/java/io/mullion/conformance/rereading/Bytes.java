package io.mullion.conformance.rereading;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;

/** Reads all of an array. */
final class Bytes {
    interface Reader<V> {
        V read(DataInput in) throws IOException;
    }

    private Bytes() {}

    static <V> V read(byte[] bytes, Reader<V> reader) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        V value = reader.read(in);
        if (in.available() > 0) {
            throw new IOException(in.available() + " of the " + bytes.length + " bytes written were not read.");
        }
        return value;
    }
}
