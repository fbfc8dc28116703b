package io.mullion.rocksdb.internal;

import java.io.DataInputStream;
import java.io.InputStream;

/** Bytes that are being read. It takes no lock for each, as {@code ByteArrayInputStream} does. */
final class ByteSource extends InputStream {
    private final byte[] bytes;
    private final int size;
    private int next;

    private ByteSource(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
    }

    static DataInputStream of(byte[] bytes) {
        return of(bytes, bytes.length);
    }

    static DataInputStream of(byte[] bytes, int size) {
        return new DataInputStream(new ByteSource(bytes, size));
    }

    @Override
    public int read() {
        return next < size ? bytes[next++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int at, int length) {
        int count = Math.min(length, size - next);
        System.arraycopy(bytes, next, target, at, count);
        next += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
        return size - next;
    }
}
