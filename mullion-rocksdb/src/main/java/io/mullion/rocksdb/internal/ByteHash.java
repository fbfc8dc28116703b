package io.mullion.rocksdb.internal;

/** Hashes the keys of a database. {@code Arrays.hashCode} would give one hash to many small numbers. */
final class ByteHash {
    private ByteHash() {}

    static int of(byte[] bytes) {
        long hash = bytes.length;
        int at = 0;
        for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
            hash = mix(hash, (long) ByteSink.LONGS.get(bytes, at));
        }
        for (; at < bytes.length; at++) {
            hash = mix(hash, bytes[at]);
        }
        return (int) (mix(hash, 0) >>> Integer.SIZE);
    }

    private static long mix(long hash, long next) {
        return (hash ^ (hash >>> Integer.SIZE) ^ next) * 0x9E3779B97F4A7C15L;
    }
}
