package io.mullion.rocksdb.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.rocksdb.WriteBatch;

/**
 * The writes that a database has not yet been given. They are put together here in the serialized form of RocksDB's
 * {@code WriteBatch}, which is that of its write-ahead log, because a native call for each costs as much as the write.
 */
final class PendingWrites {
    /** A sequence number, which RocksDB fills in, and then the count of the writes. */
    private static final byte[] HEADER = new byte[Long.BYTES + Integer.BYTES];

    // RocksDB's kTypeColumnFamilyDeletion and kTypeColumnFamilyValue.
    private static final int DELETE = 4;
    private static final int PUT = 5;

    private static final int HASH_BITS = 15;

    private final ByteSink bytes = new ByteSink();
    private final BitSet keyHashes = new BitSet();
    private int count;

    PendingWrites() {
        clear();
    }

    void put(int family, byte[] key, byte[] value, int length) {
        begin(PUT, family, key);
        writeWithLength(value, length);
    }

    void delete(int family, byte[] key) {
        begin(DELETE, family, key);
    }

    private void begin(int type, int family, byte[] key) {
        count++;
        keyHashes.set(hash(key));
        bytes.write(type);
        writeNumber(family);
        writeWithLength(key, key.length);
    }

    private void writeWithLength(byte[] part, int length) {
        writeNumber(length);
        bytes.write(part, 0, length);
    }

    private void writeNumber(int number) {
        int left = number;
        for (; left > 0x7F; left >>>= 7) {
            bytes.write(left | 0x80);
        }
        bytes.write(left);
    }

    private static int hash(byte[] key) {
        return ByteHash.of(key) >>> (Integer.SIZE - HASH_BITS);
    }

    /** Is true for each key that has a write here, and for a few others. */
    boolean mayContain(byte[] key) {
        return keyHashes.get(hash(key));
    }

    int count() {
        return count;
    }

    int size() {
        return bytes.size();
    }

    WriteBatch toBatch() {
        byte[] batch = bytes.toArray();
        ByteBuffer.wrap(batch).order(ByteOrder.LITTLE_ENDIAN).putInt(Long.BYTES, count);
        return new WriteBatch(batch);
    }

    void clear() {
        bytes.restart();
        bytes.write(HEADER, 0, HEADER.length);
        keyHashes.clear();
        count = 0;
    }
}
