/** State on disk. Start at {@link io.mullion.rocksdb.RocksDbBackend}. */
@NullMarked
package io.mullion.rocksdb;

import org.jspecify.annotations.NullMarked;
