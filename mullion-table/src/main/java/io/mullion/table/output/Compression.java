package io.mullion.table.output;

/** How an output is compressed. */
public enum Compression {
    NONE,
    GZIP,
    ZSTD
}
