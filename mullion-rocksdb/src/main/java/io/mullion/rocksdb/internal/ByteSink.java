package io.mullion.rocksdb.internal;

import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Bytes that are being written. It takes no lock for each, as {@code ByteArrayOutputStream} does. */
final class ByteSink extends OutputStream {
    private static final int FIRST_BYTES = 256;
    private static final int KEPT_BYTES = 256 * 1024;

    private final DataOutputStream data = new DataOutputStream(this);
    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;

    /** Forgets what was written, and returns where to write anew. */
    DataOutput restart() {
        size = 0;
        if (bytes.length > KEPT_BYTES) {
            bytes = new byte[FIRST_BYTES];
        }
        return data;
    }

    @Override
    public void write(int value) {
        makeRoom(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int from, int length) {
        makeRoom(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    private void makeRoom(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
        }
    }

    int size() {
        return size;
    }

    void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, 0, target, at, size);
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Reads what was written, until the next restart. */
    DataInputStream reread() {
        return ByteSource.of(bytes, size);
    }
}
