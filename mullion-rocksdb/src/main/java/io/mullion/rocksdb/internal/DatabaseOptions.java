package io.mullion.rocksdb.internal;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.HashLinkedListMemTableConfig;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;

/**
 * RocksDB's settings for one database, and the native objects behind them.
 *
 * <p>Invariant: native memory does not grow with the state. Each column has at most four write buffers, indexes and
 * filters are read in parts through the block cache, and only so many files are open. A job's databases divide all
 * three among them.
 */
final class DatabaseOptions implements AutoCloseable {
    private static final long BLOCK_CACHE_BYTES = 64L << 20;
    private static final long SMALLEST_SHARE = 1L << 20;
    private static final int OPEN_FILES = 512;

    /** From four on, RocksDB slows the writes down before it stops them, which leaves a checkpoint a buffer to start. */
    private static final int BUFFERS = 4;

    private static final int BUFFER_BYTES_PER_BUCKET = 128;
    private static final int FILTER_BITS_PER_KEY = 10;

    final DBOptions database;
    final List<ColumnFamilyDescriptor> columns = new ArrayList<>();

    private final List<AbstractNativeReference> owned = new ArrayList<>();
    private final int windows;

    DatabaseOptions(int windows) {
        this.windows = windows;
        // Otherwise each file would name this machine. There is no setter for it.
        Properties anonymous = new Properties();
        anonymous.setProperty("db_host_id", "mullion");
        database = own(DBOptions.getDBOptionsFromProps(anonymous))
                .setCreateIfMissing(true)
                .setCreateMissingColumnFamilies(true)
                .setMaxOpenFiles(Math.max(32, OPEN_FILES / windows))
                .setMaxBackgroundJobs(3)
                .setAllowConcurrentMemtableWrite(false)
                .setAvoidFlushDuringShutdown(true)
                .setAllowFAllocate(false)
                .setMaxManifestFileSize(SMALLEST_SHARE)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setMaxLogFileSize(SMALLEST_SHARE)
                .setKeepLogFileNum(2)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0);
        LRUCache blocks = own(new LRUCache(shareOf(BLOCK_CACHE_BYTES), 1, false, 0.7));
        for (Column column : Column.values()) {
            columns.add(new ColumnFamilyDescriptor(
                    column.family.getBytes(StandardCharsets.UTF_8), optionsOf(column, blocks)));
        }
    }

    private ColumnFamilyOptions optionsOf(Column column, LRUCache blocks) {
        BlockBasedTableConfig table = new BlockBasedTableConfig()
                .setBlockCache(blocks)
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setCacheIndexAndFilterBlocks(true)
                .setCacheIndexAndFilterBlocksWithHighPriority(true)
                .setPinTopLevelIndexAndFilter(true)
                .setPinL0FilterAndIndexBlocksInCache(true);
        ColumnFamilyOptions options = own(new ColumnFamilyOptions())
                .setWriteBufferSize(bufferBytes(column))
                .setMaxWriteBufferNumber(BUFFERS)
                .setCompressionType(CompressionType.LZ4_COMPRESSION);
        if (column == Column.KEYS) {
            // A key is looked for in several files. The other columns are only scanned.
            table.setFilterPolicy(own(new BloomFilter(FILTER_BITS_PER_KEY))).setPartitionFilters(true);
            bufferByHash(options);
        }
        return options.setTableFormatConfig(table);
    }

    /**
     * Makes the write buffer a hash table in which a record overwrites the one before. A read and a write then cost less
     * than a third of what they do in a sorted list of all versions, and RocksDB sorts the buffer in the background.
     */
    private static void bufferByHash(ColumnFamilyOptions options) {
        // RocksDB hashes a key's prefix, so that is the whole key.
        options.useCappedPrefixExtractor(Integer.MAX_VALUE)
                .setMemTableConfig(new HashLinkedListMemTableConfig()
                        .setBucketCount(options.writeBufferSize() / BUFFER_BYTES_PER_BUCKET)
                        .setIfLogBucketDistWhenFlush(false))
                .setInplaceUpdateSupport(true)
                .setInplaceUpdateNumLocks(1);
    }

    /** Returns the size of one write buffer. */
    long bufferBytes(Column column) {
        return shareOf(column.bufferBytes / BUFFERS);
    }

    private long shareOf(long bytes) {
        return Math.max(SMALLEST_SHARE, bytes / windows);
    }

    private <R extends AbstractNativeReference> R own(R resource) {
        owned.add(resource);
        return resource;
    }

    @Override
    public void close() {
        owned.forEach(AbstractNativeReference::close);
    }
}
