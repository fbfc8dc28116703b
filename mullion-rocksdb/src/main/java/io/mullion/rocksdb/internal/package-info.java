/** The host that keeps keys, logs and timers in RocksDB, behind a cache. */
@NullMarked
package io.mullion.rocksdb.internal;

import org.jspecify.annotations.NullMarked;
