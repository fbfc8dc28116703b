package io.mullion.conformance.rereading;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;

/** Writes to an array, and reads all of one. */
final class Bytes {
    interface Writer {
        void write(DataOutput out) throws IOException;
    }

    interface Reader<V> {
        V read(DataInput in) throws IOException;
    }

    private Bytes() {}

    static byte[] write(Writer writer) throws IOException {
        var bytes = new ByteArrayOutputStream();
        writer.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    static <V> V read(byte[] bytes, Reader<V> reader) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        V value = reader.read(in);
        if (in.available() > 0) {
            throw new IOException(in.available() + " of the " + bytes.length + " bytes written were not read.");
        }
        return value;
    }
}
