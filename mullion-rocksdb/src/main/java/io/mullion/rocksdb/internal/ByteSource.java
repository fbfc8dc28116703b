package io.mullion.rocksdb.internal;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that are being read. Unlike the JDK's streams, it takes no lock and copies nothing to read a number. */
final class ByteSource extends InputStream implements DataInput {
    private final byte[] bytes;
    private final int size;
    private int next;

    private ByteSource(byte[] bytes, int size) {
        this.bytes = bytes;
        this.size = size;
    }

    static ByteSource of(byte[] bytes) {
        return of(bytes, bytes.length);
    }

    static ByteSource of(byte[] bytes, int size) {
        return new ByteSource(bytes, size);
    }

    /** Passes over so many bytes, and returns where they start. */
    private int take(int count) throws EOFException {
        if (count > size - next) {
            throw new EOFException();
        }
        next += count;
        return next - count;
    }

    @Override
    public int available() {
        return size - next;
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
    public void readFully(byte[] target) throws EOFException {
        readFully(target, 0, target.length);
    }

    @Override
    public void readFully(byte[] target, int at, int length) throws EOFException {
        System.arraycopy(bytes, take(length), target, at, length);
    }

    @Override
    public int skipBytes(int count) {
        int skipped = Math.max(0, Math.min(count, size - next));
        next += skipped;
        return skipped;
    }

    @Override
    public boolean readBoolean() throws EOFException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws EOFException {
        return bytes[take(1)];
    }

    @Override
    public int readUnsignedByte() throws EOFException {
        return readByte() & 0xFF;
    }

    @Override
    public short readShort() throws EOFException {
        return (short) readUnsignedShort();
    }

    @Override
    public int readUnsignedShort() throws EOFException {
        return readUnsignedByte() << Byte.SIZE | readUnsignedByte();
    }

    @Override
    public char readChar() throws EOFException {
        return (char) readUnsignedShort();
    }

    @Override
    public int readInt() throws EOFException {
        return (int) ByteSink.INTS.get(bytes, take(Integer.BYTES));
    }

    @Override
    public long readLong() throws EOFException {
        return (long) ByteSink.LONGS.get(bytes, take(Long.BYTES));
    }

    @Override
    public float readFloat() throws EOFException {
        return Float.intBitsToFloat(readInt());
    }

    @Override
    public double readDouble() throws EOFException {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public @Nullable String readLine() {
        if (next == size) {
            return null;
        }
        StringBuilder line = new StringBuilder();
        int last = read();
        for (; last >= 0 && last != '\n' && last != '\r'; last = read()) {
            line.append((char) last);
        }
        if (last == '\r' && next < size && bytes[next] == '\n') {
            next++;
        }
        return line.toString();
    }

    @Override
    public String readUTF() throws IOException {
        return DataInputStream.readUTF(this);
    }
}
