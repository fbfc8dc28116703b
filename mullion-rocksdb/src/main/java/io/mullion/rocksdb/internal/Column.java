package io.mullion.rocksdb.internal;

/** The column families of a database. */
enum Column {
    KEYS("default", 32),
    TIMERS("timers", 8),
    LOGS("logs", 16);

    /** What RocksDB calls it. */
    final String family;

    /** The size of a write buffer, in a job with one window definition. */
    final long bufferBytes;

    Column(String family, long bufferMegabytes) {
        this.family = family;
        this.bufferBytes = bufferMegabytes << 20;
    }
}
