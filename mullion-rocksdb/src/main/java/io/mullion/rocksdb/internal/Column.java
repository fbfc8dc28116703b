package io.mullion.rocksdb.internal;

import java.io.IOException;

/** The column families of a database. */
enum Column {
    KEYS("default", 2, 64),
    TIMERS("timers", 3, 24),
    LOGS("logs", 4, 24);

    /** What RocksDB calls it. */
    final String family;

    /** What a checkpoint calls it. */
    final int tag;

    /** The size of its write buffers together, in a job with one window definition. */
    final long bufferBytes;

    Column(String family, int tag, long bufferMegabytes) {
        this.family = family;
        this.tag = tag;
        this.bufferBytes = bufferMegabytes << 20;
    }

    static Column tagged(int tag) throws IOException {
        for (Column column : values()) {
            if (column.tag == tag) {
                return column;
            }
        }
        throw new IOException(
                "Its state on disk names the unknown column family " + tag + ". Put back a copy of the checkpoint");
    }
}
